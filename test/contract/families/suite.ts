// What holds for every type of every family. Each family has one file beside this, which passes it its cases.
import { describe, expect, test } from 'vitest';
import { planDocument } from '../../../mocks/shared/plan-document.ts';
import type { StateResource } from '../../../mocks/shared/state-document.ts';
import { isSecretDifference } from '../../../src/core/diff/difference.ts';
import { RESOURCE_MISSING } from '../../../src/core/diff/finding.ts';
import { withCode } from '../../support/code.ts';
import { CORPUS } from '../../support/files.ts';
import { addressOf, blockersOf, review } from '../../support/review.ts';
import { asStack } from './pulumi.ts';

/** It is about the first resource of its type. Each function is given the world, with what `arrange` answered. */
export interface TypeCase {
  /** One edit in the console and the one difference that it makes, as in `changed name`; or why there is none. */
  edit:
    | { make(world): void; finds: string /** Why it cannot be patched into code. */; fallsBack?: RegExp }
    | { none: string };
  /** Deletes it in the console; or why that cannot be done. */
  remove: ((world) => void) | { none: string };
  /** Makes another that no state has, and answers with the id that the provider's importer wants; or why not. */
  stranger: ((world) => string) | { comesWith: string; id(ofThat: string): string } | { none: string };
  /** The rule that a plan raises when it destroys this one alone. Null if that is harmless. */
  destroying: string | null;
}

export interface FamilyCases {
  /** From `../cdns`. Its one service stays in the state. */
  cdn: { createWorld(options?) };
  /** Makes a healthy object of each type. What it answers is added to the world. */
  arrange(world): object;
  /** What the provider would write to state now. One with the address of a resource of the service replaces that. */
  resources(world): StateResource[];
  /** All of the family's calls, and no others. */
  calls: RegExp;
  /** What the reason for a 403 must name. */
  grant: RegExp;
  types: Record<string, TypeCase>;
}

/** For a family's own tests too. `record` writes state as a refresh would. */
export async function familyWorld(family: FamilyCases, options?) {
  const world = await family.cdn.createWorld(options);
  Object.assign(world, family.arrange(world));
  const record = () => {
    const byAddress = new Map([...world.resources(), ...family.resources(world)].map((one) => [addressOf(one), one]));
    world.recorded = [...byAddress.values()];
    world.writeState(world.recorded);
  };
  record();
  return Object.assign(world, {
    record,
    /** Scans, and answers with the report of every resource in the fleet. */
    async scanAll() {
      await world.scan();
      return (await world.store.services.all()).flatMap(({ report }) => report.resources);
    },
  });
}

const differencesIn = (reports) =>
  reports.flatMap(({ address, differences }) =>
    differences.map(({ kind, path }) => `${address}: ${kind} ${path.join(' > ')}`),
  );

const FAULTS = { 403: [403], 500: [500], 'an answer of another shape': [200, { body: '{"planted":"planted"}' }] };

export function describeFamily(title: string, family: FamilyCases): void {
  const cases = Object.entries(family.types);
  const isOurs = ({ type }) => Object.hasOwn(family.types, type);
  const firstOf = ({ recorded }, type) => recorded.find((one) => one.type === type);

  async function expectNothing(world) {
    const reports = await world.scanAll();
    expect(reports.map(({ status, reason }) => reason ?? status)).toEqual(world.recorded.map(() => 'in-sync'));
    expect(reports.flatMap(({ findings }) => findings.filter(({ severity }) => severity !== 'info'))).toEqual([]);
  }

  describe(title, () => {
    test('untouched, it shows nothing', async () => {
      const world = await familyWorld(family);
      expect(Object.keys(family.types).filter((type) => !firstOf(world, type))).toEqual([]);
      await expectNothing(world);
    });

    test.skipIf(!CORPUS)('untouched, it shows nothing in Pulumi', async () => {
      const world = await familyWorld(family);
      world.states[0].text = asStack(world.service.provider, world.recorded);
      await expectNothing(world);
    });

    for (const [type, { edit, remove }] of cases) {
      if ('make' in edit)
        test(`one edit of a ${type} is one difference`, async () => {
          const world = await familyWorld(family);
          edit.make(world);
          expect(differencesIn(await world.scanAll())).toEqual([`${addressOf(firstOf(world, type))}: ${edit.finds}`]);
        });

      if ('make' in edit)
        test(`one edit of a ${type} is kept in its code, unless it is secret`, async () => {
          const world = await familyWorld(family);
          const { merge, apply } = withCode(world, world.recorded);
          edit.make(world);
          await world.scanAll();
          const services = (await world.store.services.all()).map(({ report }) => report);
          const drifted = services.find(({ resources }) => differencesIn(resources).length > 0);
          const { patch, view } = await world.engine.code.patch(drifted);
          const reasons = view.snippets.flatMap((snippet) => snippet.reasons.map(({ reason }) => reason));
          const isSecret = drifted.resources.some(({ differences }) => differences.some(isSecretDifference));
          expect(reasons).toEqual(isSecret ? [expect.stringContaining('secret')] : []);
          if (isSecret) return;
          merge(patch);
          await apply();
          expect(differencesIn(await world.scanAll())).toEqual([]);
        });

      if (typeof remove === 'function')
        test(`a deleted ${type} is missing, once`, async () => {
          const world = await familyWorld(family);
          remove(world);
          const reports = await world.scanAll();
          const alarmed = reports.filter(({ findings }) => findings.some(({ rule }) => rule === RESOURCE_MISSING));
          expect(reports.find((one) => one.type === type).status).toBe('missing');
          expect(alarmed).toHaveLength(1);
          expect(reports.filter(({ status }) => status === 'unknown')).toEqual([]);
        });
    }

    for (const [fault, answer] of Object.entries(FAULTS))
      test(`${fault} makes it unknown, and spoils nothing else`, async () => {
        const world = await familyWorld(family);
        await world.scan();
        world.simulator.faults.on({ path: family.calls }).respond(...answer);
        // Long enough for whatever is kept between scans to be read again.
        world.clock.advance(86_400_000);
        const reports = await world.scanAll();

        for (const { address, type, status, reason } of reports) {
          expect(status, address).toBe(isOurs({ type }) ? 'unknown' : 'in-sync');
          if (isOurs({ type })) expect(reason, address).toMatch(fault === '403' ? family.grant : /\S/);
        }
        expect(JSON.stringify(reports)).not.toContain('planted');
        expect((await world.view()).report.serving).toBe('yes');
      });

    test('what no state has can be imported, and nothing else', async () => {
      const world = await familyWorld(family);
      const made = new Map(
        cases.map(([type, { stranger }]) => [type, typeof stranger === 'function' && stranger(world)]),
      );
      const wanted = cases.flatMap(([type, { stranger }]) => {
        const id = 'comesWith' in stranger ? stranger.id(made.get(stranger.comesWith)) : made.get(type);
        return id ? `${type} ${id}` : [];
      });
      await world.scan();
      const offered = (await world.engine.views.imports()).imports
        .flatMap(({ terraform }) => [...terraform.matchAll(/to = (\w+)\..*\n {2}id = "(.*)"/g)])
        .filter(([, type]) => isOurs({ type }))
        .map(([, type, id]) => `${type} ${id}`);
      expect(offered.sort()).toEqual(wanted.sort());
    });

    test('destroying any of it is judged', async () => {
      const world = await familyWorld(family);
      for (const [type, { destroying }] of cases) {
        const kept = world.recorded.filter((one) => one !== firstOf(world, type));
        const result = await review(planDocument(world.recorded, kept));
        const rules = result.hazards.map(({ rule }) => rule);
        expect.soft(blockersOf(result), type).toEqual([]);
        if (destroying) expect.soft(rules, type).toContain(destroying);
        else expect.soft(rules, type).toEqual([]);
      }
    });
  });
}

// What every CDN's repairs must do, field by field. A provider joins by calling `conforms` with its cases.

import { describe, expect, test } from 'vitest';
import { subjectOf } from '../../src/core/diff/keys.ts';
import { offersUndo } from '../../src/core/repair/effect.ts';
import { runToEnd } from '../support/repairs.ts';

interface Case {
  /** As `fieldsOf` names it. Several cases may drift one field in different ways, and `name` tells them apart. */
  field: string;
  name?: string;
  /** Left out, the CDN's `createWorld` is used. Its state matches live. */
  createWorld?(): Promise<object>;
  /** Changes the CDN as a person in its console would, and waits until that is served. */
  drift(world): unknown;
  /** Exactly what must be found, each as "changed backend > east > weight", or "missing ADDRESS". */
  finds: string[];
  /** The reason that Driftline must give, where it cannot repair this or cannot undo its repair. */
  unrepairable?: RegExp;
  irreversible?: RegExp;
}

interface Cdn {
  name: string;
  createWorld(): Promise<object>;
  /** Every compared field, from the provider's own tables. */
  fields: string[];
  cases: Case[];
  /** Fields that nobody can change at the CDN, each with why. */
  fixed?: Record<string, string>;
  /** The repair that is taken whole, where differences cannot be ticked. */
  wholeOffer?: string;
  /** All that the simulator serves for the service, without ids and times that a faithful repair may change. */
  served(world): unknown;
}

/** Names each compared field of a table, such as "service > backend > weight". A collection is a field too. */
export function fieldsOf(prefix, table) {
  return Object.entries(table).flatMap(([name, field]) => {
    if (field.uncompared) return [];
    const here = `${prefix} > ${name}`;
    return field.fields ? [...(field.type === 'collection' ? [here] : []), ...fieldsOf(here, field.fields)] : [here];
  });
}

export function conforms(cdn: Cdn) {
  describe(cdn.name, () => {
    test('has a case for every field in its tables, and for no other', () => {
      const covered = [...cdn.cases.map(({ field }) => field), ...Object.keys(cdn.fixed ?? {})];
      expect(new Set(covered)).toEqual(new Set(cdn.fields));
    });

    for (const one of cdn.cases)
      test(one.name ? `${one.field} (${one.name})` : one.field, { tags: 'long' }, () => roundTrip(cdn, one));
  });
}

async function roundTrip(cdn: Cdn, { createWorld = cdn.createWorld, drift, finds, unrepairable, irreversible }: Case) {
  const world = await createWorld();
  expect(problemsIn(await world.scan())).toEqual([]);
  const intended = cdn.served(world);

  await drift(world);
  const drifted = cdn.served(world);
  const view = await world.scan();
  const problems = problemsIn(view);
  expect(finds).not.toEqual([]);
  expect(problems.map(({ text }) => text).sort()).toEqual(finds.toSorted());

  const selection = problems.map(({ subject }) => subject);
  const offer = view.report.offers.find(
    ({ id, selectable }) => id === cdn.wholeOffer || selection.every((subject) => selectable?.includes(subject)),
  );
  if (unrepairable) {
    expect(offer).toBeUndefined();
    expect(view.report.unrepairable).toContainEqual({
      subject: selection[0],
      reason: expect.stringMatching(unrepairable),
    });
    return;
  }
  const request = { service: world.service, offer: offer?.id, selection: cdn.wholeOffer ? undefined : selection };
  const prepare = () => world.engine.repairs.prepare(request, 'ana');
  const repair = await runToEnd(world, await prepare());
  expect(repair.message ?? repair.status).toBe('succeeded');
  expect(cdn.served(world)).toEqual(intended);
  expect(repair.plan.resolves).toEqual(expect.arrayContaining(selection));
  expect(problemsIn(await world.scan())).toEqual([]);
  const steps = await prepare().then(({ plan }) => plan.steps, noStepsIfRefused);
  expect(steps).toEqual([]);

  const undo = await world.engine.repairs.prepareUndo(repair.id, 'ben');
  expect(offersUndo(repair)).toBe(!irreversible);
  if (irreversible) {
    expect(repair.plan.irreversible?.join(' ')).toMatch(irreversible);
    expect(undo).toMatchObject({ blocker: expect.stringMatching(irreversible), plan: { steps: [] } });
    return;
  }
  expect(repair.plan.irreversible ?? []).toEqual([]);
  const undone = await runToEnd(world, undo);
  expect(undone.message ?? undone.status).toBe('succeeded');
  expect(cdn.served(world)).toEqual(drifted);
  expect(problemsIn(await world.scan())).toEqual(problems);
  expect(JSON.stringify([repair, undone, await world.engine.views.audit()])).not.toContain('SECRET');
}

function noStepsIfRefused(error) {
  expect(error.message).toMatch(/no longer applies/);
  return [];
}

function problemsIn({ report }) {
  return report.resources.flatMap(({ key, address, status, reason, differences, findings }) => {
    expect(status, reason).not.toBe('unknown');
    const gone = findings.filter(({ rule }) => rule === 'resource-missing');
    return [
      ...gone.map((finding) => ({ text: `missing ${address}`, subject: subjectOf(key, finding) })),
      ...differences.map(({ kind, path, state, live }) => ({
        text: `${kind} ${path.join(' > ')}`,
        subject: subjectOf(key, { path }),
        state,
        live,
      })),
    ];
  });
}

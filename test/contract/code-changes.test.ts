// A repair that departs from state says what the code must change, in that state's language.

import { expect } from 'vitest';
import { stackExport, stackResource } from '../../mocks/formats/pulumi.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { scrubRepair, scrubReport } from '../../src/core/secrets/scrub.ts';
import { camelCase } from '../../src/core/text/words.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { pulumiName } from '../../src/core/value/pulumi-name.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { evaluate } from '../support/code.ts';
import { runToEnd } from '../support/repairs.ts';
import { onEveryCdn } from './contract.ts';

function tokenOf(type: string): string {
  const [library, ...words] = type.split('_');
  const [module, name] = library === 'azurerm' ? ['azure:cdn', words.slice(1)] : [`${library}:index`, words];
  return `${module}/${camelCase(name.join('_'))}:${camelCase(`_${name.join('_')}`)}`;
}

function propertiesOf(table, attributes) {
  const properties = Object.entries(attributes).map(([name, value]) => {
    const field = table[name];
    const inner = field?.fields && Array.isArray(value) ? value.map((one) => propertiesOf(field.fields, one)) : value;
    return [field ? pulumiName(name, field) : camelCase(name), inner];
  });
  return Object.fromEntries(properties);
}

function inPulumi(resource) {
  if (resource.type.startsWith('fastly')) return stackResource(resource);
  const type = tokenOf(resource.type);
  const { table } = PROVIDERS.map((provider) => provider.bridged(type)).find(Boolean);
  const outputs = propertiesOf(table, resource.instances[0].attributes);
  const urn = `urn:pulumi:prod::edge::${type}::${resource.name}`;
  return { urn, custom: true, type, id: outputs.id, inputs: {}, outputs };
}

const TOOLS = {
  Terraform: {
    refresh: (world) => world.writeState(world.resources()),
    expectValue: (code, value) => expect(code).toMatch(new RegExp(`^resource "[^]*"${value}"`, 'm')),
  },
  Pulumi: {
    refresh: (world) => Object.assign(world.states[0], { text: stackExport(world.resources().map(inPulumi)) }),
    expectValue: (code, value) => expect(JSON.stringify(evaluate({ code }).args)).toContain(value),
  },
};

/** The origin is changed, and a refresh records that. */
async function prepareAgainstState(world, refresh) {
  refresh(world);
  await world.scan();
  world.origin.set('moved.example.com');
  await world.scan();
  world.clock.advance(HOUR);
  await world.scan();
  refresh(world);

  const offer = (await world.scan()).report.offers.find(({ id }) => id.startsWith('restore'));
  return world.engine.repairs.prepare({ service: world.service, offer: offer.id }, 'ana');
}

for (const [tool, { refresh, expectValue }] of Object.entries(TOOLS))
  onEveryCdn(`the code change for ${tool} is the code that keeps the live value`, async (createWorld) => {
    const world = await createWorld();
    const intended = world.origin.get();
    const prepared = await prepareAgainstState(world, refresh);
    const [{ codeChange }, ...others] = prepared.plan.aheadOfState;
    expect(others).toEqual([]);
    expectValue(codeChange, intended);

    await runToEnd(world, prepared);
    await world.scan();
    expect(world.origin.get()).toBe(intended);
    const [{ code, declarations }] = (await world.engine.code.view(world.service)).snippets;
    expect(codeChange).toBe(declarations ? `${declarations}\n\n${code}` : code);
  });

onEveryCdn('a stored code change goes when something beside its value becomes secret', async (createWorld) => {
  const world = await createWorld();
  const repair = await runToEnd(world, await prepareAgainstState(world, TOOLS.Terraform.refresh));
  const { report } = await world.scan();
  const { key } = report.resources.find(({ aheadOfState }) => aheadOfState.length > 0);
  const storedWith = (path) => {
    const given = [new Map([[key, [path]]]), createMask(new Uint8Array(32))] as const;
    const { resources } = scrubReport(report, ...given);
    const ahead = [...resources.flatMap((one) => one.aheadOfState), ...scrubRepair(repair, ...given).plan.aheadOfState];
    return ahead.map(({ codeChange }) => codeChange.includes(world.origin.get()));
  };
  expect(storedWith([world.origin.path[0], 'neighbour'])).toEqual([false, false]);
  expect(storedWith(['elsewhere'])).toEqual([true, true]);
});

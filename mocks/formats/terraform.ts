// The same resources as Terraform's other formats hold them.
import type { Attributes, StateResource } from '../fastly/terraform/document.ts';

/** Attributes whose keys are the user's own. Every other object is a block. */
export const MAPS = new Set(['items', 'entries']);

const LINEAGE = '00000000-0000-4000-8000-000000000000';

export function attributesOf({ instances }: StateResource): Attributes {
  return instances[0]?.attributes ?? {};
}

/** As Terraform 0.11 stores attributes: all strings, with a hash in place of each index. */
export function flatmap(attributes: Attributes): Record<string, string> {
  return Object.fromEntries(Object.entries(attributes).flatMap(([name, value]) => flatten(name, value)));
}

function flatten(key: string, value: unknown): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[key, String(value ?? '')]];
  if (Array.isArray(value)) {
    const elements = value.flatMap((element, index) => flatten(`${key}.${4_000_000_007 - index * 7919}`, element));
    return [[`${key}.#`, String(value.length)], ...elements];
  }
  const fields = Object.entries(value).flatMap(([name, inner]) => flatten(`${key}.${name}`, inner));
  return MAPS.has(key) ? [[`${key}.%`, String(fields.length)], ...fields] : fields;
}

export function stateV3(resources: readonly StateResource[], serial = 1): string {
  const entries = resources.map((resource) => {
    const attributes = flatmap(attributesOf(resource));
    const primary = { id: attributes.id, attributes, meta: {}, tainted: false };
    return [`${resource.type}.${resource.name}`, { type: resource.type, depends_on: [], primary, deposed: [] }];
  });
  const modules = [{ path: ['root'], outputs: {}, resources: Object.fromEntries(entries) }];
  return JSON.stringify({ version: 3, terraform_version: '0.11.14', serial, lineage: LINEAGE, modules }, null, 4);
}

/** A version 3 state that 0.12 upgraded and has not refreshed. */
export function upgradedState(resources: readonly StateResource[]): string {
  const flat = resources.map((resource) => ({
    ...resource,
    instances: [{ attributes_flat: flatmap(attributesOf(resource)) }],
  }));
  return JSON.stringify({ version: 4, terraform_version: '0.12.31', serial: 1, lineage: LINEAGE, resources: flat });
}

export function shownState(resources: readonly StateResource[]): string {
  return JSON.stringify(shown(resources));
}

/** A plan whose refresh found `refreshed` where the state held `stored`, and that puts `stored` back. */
export function plan(stored: readonly StateResource[], refreshed: readonly StateResource[]): string {
  const pairs = stored.map((resource) => {
    const found = refreshed.find(({ type, name }) => type === resource.type && name === resource.name);
    return { identity: identityOf(resource), was: attributesOf(resource), is: found ? attributesOf(found) : null };
  });
  const drifted = pairs.filter(({ was, is }) => JSON.stringify(was) !== JSON.stringify(is));
  return JSON.stringify({
    format_version: '1.2',
    planned_values: shown(stored).values,
    resource_drift: drifted.map(({ identity, was, is }) => ({
      ...identity,
      change: { actions: [is ? 'update' : 'delete'], before: was, after: is },
    })),
    resource_changes: pairs.map(({ identity, was, is }) => ({
      ...identity,
      change: { actions: [is ? 'update' : 'create'], before: is, after: was },
    })),
    prior_state: shown(refreshed),
  });
}

function shown(resources: readonly StateResource[]): { format_version: string; values: object } {
  const listed = resources.map((resource) => ({ ...identityOf(resource), values: attributesOf(resource) }));
  return { format_version: '1.0', values: { root_module: { resources: listed } } };
}

function identityOf({ mode, type, name }: StateResource): object {
  return { address: `${type}.${name}`, mode, type, name };
}

import type { Attributes, StateResource } from './state-document.ts';

/** Put it in a planned resource's attributes for a value that is known only after the apply. */
export const UNTIL_APPLY = Symbol('known after apply');

export interface PlanOptions {
  /** What state held, where that is not what the refresh found. */
  readonly stored?: readonly StateResource[];
  /** The addresses to delete and create again. */
  readonly replaced?: readonly string[];
  /** By a resource's address, then by attribute: what its expression refers to, within its module. */
  readonly references?: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>;
  readonly timestamp?: string;
  readonly errored?: boolean;
  readonly complete?: boolean;
}

interface Entry {
  identity: {
    address: string;
    module_address?: string;
    mode: 'managed';
    type: string;
    name: string;
    index?: number | string;
  };
  attributes: Attributes;
}

/** The text of `terraform show -json` for the plan that leads from `before` to `after`. */
export function planDocument(
  before: readonly StateResource[],
  after: readonly StateResource[],
  { stored = before, replaced = [], references = {}, errored = false, complete = true, timestamp }: PlanOptions = {},
): string {
  const [refreshed, planned] = [entriesOf(before), entriesOf(after)];
  const changes = changesBetween(refreshed, planned, replaced);
  const drift = changesBetween(entriesOf(stored), refreshed, []).filter(({ change }) => change.actions[0] !== 'no-op');
  return JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.15.5',
    planned_values: { root_module: {} },
    resource_drift: drift,
    resource_changes: changes,
    configuration: { root_module: moduleOf([...planned.values()], references) },
    timestamp,
    complete,
    errored,
  });
}

function entriesOf(resources: readonly StateResource[]): Map<string, Entry> {
  const entries = resources.flatMap(({ module, mode, type, name, instances }) =>
    instances.map(({ index_key: index, attributes }): [string, Entry] => {
      const key = index === undefined ? '' : `[${JSON.stringify(index)}]`;
      const address = `${module ? `${module}.` : ''}${type}.${name}${key}`;
      return [address, { identity: { address, module_address: module, mode, type, name, index }, attributes }];
    }),
  );
  return new Map(entries);
}

function changesBetween(
  before: Map<string, Entry>,
  after: Map<string, Entry>,
  replaced: readonly string[],
): { change: { actions: string[] } }[] {
  return [...new Map([...before, ...after])].map(([address, { identity }]) => {
    const [was = null, becomes = null] = [before, after].map((side) => side.get(address)?.attributes);
    const unknown = unknownsIn(becomes);
    const isSame = JSON.stringify(was) === JSON.stringify(becomes);
    const actions = !was
      ? ['create']
      : !becomes
        ? ['delete']
        : replaced.includes(address)
          ? ['delete', 'create']
          : [isSame ? 'no-op' : 'update'];
    // JSON leaves a symbol out of an object and writes null for it in a list, exactly as Terraform does.
    return { ...identity, change: { actions, before: was, after: becomes, after_unknown: unknown || {} } };
  });
}

function unknownsIn(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unknownsIn);
  if (typeof value !== 'object' || value === null) return value === UNTIL_APPLY;
  const marks = Object.entries(value).map(([name, inner]) => [name, unknownsIn(inner)]);
  return Object.fromEntries(marks.filter(([, mark]) => mark !== false));
}

/** Modules are one level deep. */
function moduleOf(entries: readonly Entry[], references: NonNullable<PlanOptions['references']>): object {
  const resourcesIn = (module: string | undefined): object[] =>
    entries
      .filter(({ identity }) => identity.module_address === module && references[identity.address])
      .map(({ identity: { address, type, name } }) => {
        const used = Object.entries(references[address] ?? {}).map(([attribute, names]) => [
          attribute,
          { references: names },
        ]);
        return { address: `${type}.${name}`, expressions: Object.fromEntries(used) };
      });
  const modules = entries.flatMap(({ identity }) => (references[identity.address] && identity.module_address) || []);
  const calls = modules.map((module) => [
    /^module\.([\w-]+)/.exec(module)?.[1],
    { module: { resources: resourcesIn(module) } },
  ]);
  return { resources: resourcesIn(undefined), module_calls: Object.fromEntries(calls) };
}

/** A copy of the resources in which `edit` has changed the attributes of those that `matches` picks. */
export function edited(
  resources: readonly StateResource[],
  matches: (resource: StateResource, attributes: Attributes) => boolean,
  edit: (attributes: Attributes) => Attributes,
): StateResource[] {
  return resources.map((resource) => ({
    ...resource,
    instances: resource.instances.map((instance) =>
      matches(resource, instance.attributes)
        ? { ...instance, attributes: { ...instance.attributes, ...edit(instance.attributes) } }
        : instance,
    ),
  }));
}

export type Attributes = Record<string, unknown>;

/** Where a resource sits in the Terraform configuration. */
export interface Placement {
  readonly name?: string;
  /** As state spells it: `module.edge["eu"]`. */
  readonly module?: string;
  /** A number under `count`, a string under `for_each`. */
  readonly indexKey?: number | string;
}

export interface StateInstance {
  index_key?: number | string;
  schema_version: number;
  attributes: Attributes;
  sensitive_attributes: { type: 'get_attr'; value: string }[][];
}

export interface StateResource {
  module?: string;
  mode: 'managed';
  type: string;
  name: string;
  provider: string;
  instances: StateInstance[];
}

export interface StateOptions {
  readonly serial?: number;
  readonly lineage?: string;
}

export interface ResourceType {
  /** As the registry names it: `fastly/fastly`. */
  readonly provider: string;
  readonly type: string;
  readonly schemaVersion?: number;
}

/** A resource with one instance. `sensitive` names the attributes that Terraform marks as a whole. */
export function managedResource(
  { provider: source, type, schemaVersion = 0 }: ResourceType,
  attributes: Attributes,
  { name = 'this', module, indexKey }: Placement = {},
  sensitive: readonly string[] = [],
): StateResource {
  const instance: StateInstance = {
    ...(indexKey !== undefined && { index_key: indexKey }),
    schema_version: schemaVersion,
    attributes,
    sensitive_attributes: sensitive.map((value) => [{ type: 'get_attr', value }]),
  };
  const provider = `provider["registry.terraform.io/${source}"]`;
  return { ...(module && { module }), mode: 'managed', type, name, provider, instances: [instance] };
}

/** The text of a version 4 state file. Resources with one address become the instances of one resource. */
export function stateDocument(
  resources: readonly StateResource[],
  { serial = 1, lineage = '00000000-0000-4000-8000-000000000000' }: StateOptions = {},
): string {
  const byAddress = new Map<string, StateResource>();
  for (const resource of resources) {
    const address = [resource.module, resource.type, resource.name].join('.');
    const instances = [...(byAddress.get(address)?.instances ?? []), ...resource.instances];
    if (new Set(instances.map(({ index_key }) => index_key)).size < instances.length) {
      throw new Error(`Two instances share the address ${address}: give them different names or index keys`);
    }
    byAddress.set(address, { ...resource, instances });
  }
  const header = { version: 4, terraform_version: '1.15.5', serial, lineage };
  return JSON.stringify({ ...header, outputs: {}, resources: [...byAddress.values()], check_results: null }, null, 2);
}

/** A Terraform identifier made from a name at the CDN. */
export function identifier(name: string): string {
  return name.toLowerCase().replace(/\W+/g, '_');
}

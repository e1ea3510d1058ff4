import type { Unsupported } from '../../api/views.ts';
import { once } from '../../core/collections.ts';
import { explain, Failure, fallBackOn } from '../../core/failure.ts';
import { type Mask, markedPaths, maskPaths, unionOfPaths } from '../../core/secrets/mask.ts';
import { maskPath } from '../../core/secrets/masking-rule.ts';
import { normalise } from '../../core/value/normalise.ts';
import { notLiveIn } from '../../core/value/not-live.ts';
import type { Resource } from '../../core/value/resource.ts';
import { unknownAttributes } from '../../core/value/unknown-attributes.ts';
import { group, type Path } from '../../core/value/value.ts';
import type { StateDocument, StateInstance } from '../../iac/document.ts';
import { type Unbridged, unbridge } from '../../iac/pulumi/unbridge.ts';
import { Vault, type VaultKeys } from '../../iac/pulumi/vault.ts';
import type { Provider, Recognised, Recogniser } from '../../providers/provider.ts';

export interface ExtractedResources {
  resources: Resource[];
  unsupported: Unsupported[];
  /** About the state as a whole, such as an unfinished update or a missing passphrase. */
  warnings: string[];
  /** The secrets of supported resources that only Pulumi Cloud can open, and that `plaintexts` lacks. */
  ciphertexts: string[];
}

export interface Extraction {
  stateName: string;
  providers: readonly Provider[];
  mask: Mask;
  keys: VaultKeys;
}

/** An instance in Terraform's terms, with the provider that knows it. */
export interface Claim extends Omit<Unbridged, 'attributes'> {
  provider: string;
  recognised: Recognised;
  isNotLive(attribute: Path): boolean;
}

/** Hands each instance to the provider that knows it. Raw attributes, and so secrets, go no further than this. */
export async function extractResources(document: StateDocument, extraction: Extraction): Promise<ExtractedResources> {
  const vault = new Vault(document.secretsProvider, extraction.keys);
  const resources: Resource[] = [];
  const unsupported: Unsupported[] = [];
  const names = once(() => namesIn(document));
  for (const instance of document.instances) {
    const claim = await claimOf(instance, extraction.providers, vault);
    if (!claim) {
      // The id is left out because other providers' ids can be secrets, as a random string's is.
      const isOfCdn = extraction.providers.some(({ review }) => review.owns(instance)) || undefined;
      unsupported.push({ address: instance.address, type: instance.type, stateName: extraction.stateName, isOfCdn });
      continue;
    }
    const resource = await withDeclaration(toResource(instance, claim, extraction), instance, extraction, vault);
    const name = claim.recognised.namedBy?.map((type) => names().get(`${type} ${resource.id}`)).find(Boolean);
    resources.push(name ? { ...resource, name } : resource);
  }
  const warnings = [...document.warnings, ...vault.obstacles];
  return { resources, unsupported, warnings, ciphertexts: [...vault.awaited] };
}

/** By type and id. A name that its state marks as sensitive is left out. */
function namesIn({ instances }: StateDocument): Map<string, string> {
  return new Map(
    instances.flatMap(({ type, attributes: { id, name }, marks }) =>
      typeof id === 'string' && typeof name === 'string' && !marks.some(([field = 'name']) => field === 'name')
        ? [[`${type} ${id}`, name] as const]
        : [],
    ),
  );
}

export function isSupported(instance: StateInstance, providers: readonly Provider[]): boolean {
  return providers.some((provider) =>
    instance.pulumi ? provider.bridged?.(instance.type) : provider.recognise(instance),
  );
}

export async function claimOf(
  instance: StateInstance,
  providers: readonly Recogniser[],
  vault: Vault,
): Promise<Claim | undefined> {
  for (const provider of providers) {
    const claim = await claimBy(provider, instance, vault);
    if (claim) return claim;
  }
  return undefined;
}

async function claimBy(provider: Recogniser, instance: StateInstance, vault: Vault): Promise<Claim | undefined> {
  const bridged = instance.pulumi && provider.bridged?.(instance.type);
  if (instance.pulumi && !bridged) return undefined;
  const { type } = bridged ?? instance;
  const { attributes, ...paths } = bridged
    ? await unbridge(instance, bridged.table, vault)
    : { attributes: instance.attributes, secretPaths: [], ignores: [] };
  // A provider that moves an attribute into another field moves its mark too.
  const marks = [...instance.marks, ...paths.secretPaths.filter((path) => path.length === 1)];
  const recognised = provider.recognise({ ...instance, type, attributes, marks });
  if (!recognised) return undefined;
  return { provider: provider.name, recognised, isNotLive: notLiveIn(provider.notLive ?? [], type), ...paths };
}

/** The code's side is read as a state would be. Where that fails, the resource merely has no declared values. */
async function withDeclaration(
  resource: Resource,
  instance: StateInstance,
  extraction: Extraction,
  vault: Vault,
): Promise<Resource> {
  const { after, pulumi } = instance;
  const side = after ?? (pulumi && { attributes: pulumi.inputs, marks: [] });
  if (!side || resource.fault) return resource;
  const asDeclared = { ...instance, marks: side.marks, attributes: { ...side.attributes, id: instance.attributes.id } };
  const claim = await claimOf(asDeclared, extraction.providers, vault).catch(fallBackOn(undefined));
  const read =
    claim && toResource(asDeclared, { ...claim, recognised: { ...claim.recognised, id: resource.id } }, extraction);
  if (!read || read.fault) return resource;
  const source = pulumi ? (after ? 'preview' : 'inputs') : 'plan';
  return { ...resource, declared: { source, fields: maskPaths(read.fields, resource.secretPaths, extraction.mask) } };
}

/** `isPlanned` is for what a plan would make of it, which may have unknown values and no id yet. */
export function toResource(
  instance: StateInstance,
  claim: Claim,
  { stateName, mask }: Pick<Extraction, 'stateName' | 'mask'>,
  isPlanned = false,
): Resource {
  const { address, type, notes = [], sourcePosition } = instance;
  const { provider } = claim;
  const { kind, id, table, attributes, marks = instance.marks } = claim.recognised;
  const withoutSecrets = (path: Path): Path => maskPath(table, path, mask);
  const ignores = claim.ignores.map((ignore) => ({ ...ignore, path: withoutSecrets(ignore.path) }));
  const claimed = claim.secretPaths.map(withoutSecrets);
  const key = `${provider}:${kind}:${id || address}`;
  const identity = { key, provider, kind, id, address, type, stateName, ignores, notes, sourcePosition };
  try {
    if (instance.fault) throw new Failure(instance.fault);
    if (!id && !isPlanned) throw new Failure('The state has no id for it. Refresh the state, or import it again.');
    const secretPaths = unionOfPaths(markedPaths(table, attributes, marks).map(withoutSecrets), claimed);
    const fields = maskPaths(normalise(table, attributes, { side: 'state', mask, isPlanned }), secretPaths, mask);
    const unknown = unknownAttributes(claim.recognised, claim.isNotLive);
    return { ...identity, fields, secretPaths, ...(unknown.length > 0 && { unknownAttributes: unknown }) };
  } catch (error) {
    return { ...identity, fields: group([]), secretPaths: claimed, fault: explain(error) };
  }
}

import { isSameList } from '../../../core/collections.ts';
import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { VersionCheck } from '../../../core/diff/unapplied.ts';
import { explain } from '../../../core/failure.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isBlank, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { basisOf } from '../../kit/read/turns.ts';
import { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { type Platform, PRODUCT_FIELDS, SERVICE_TABLES, VERSION_TABLES } from '../fields/service.ts';
import { extrasOf, isLogging } from '../read/raw-version.ts';
import type { VersionReader } from '../read/version-reader.ts';
import { lockedVersions, recordedBy } from '../read/versions.ts';
import { membershipAt } from './directors.ts';

export interface ServiceReading extends ReadContext {
  live: Service;
  /** The service's listing stamp. */
  stamp: string;
  platform: Platform;
  versions: VersionReader;
}

/** Compares a service resource with one of its versions, and with what the service has outside any version. */
export async function compareService(
  resource: Resource,
  version: number,
  reading: ServiceReading,
): Promise<Partial<ResourceReport>> {
  const { live, platform, versions } = reading;
  const faults: string[] = [];
  // A part that cannot be read must not hide what the others show.
  const onFault = (error: unknown): undefined => void faults.push(explain(error));
  const [content, product_enablement] = await Promise.all([
    versions.read(version, extrasToRead(resource, platform, version), onFault),
    productsInTurn(resource, reading).catch(onFault),
  ]);
  const versionless = { name: live.name, comment: live.comment, product_enablement };
  const { differences, notCompared, ignored, context } = compareWhole(resource, content, versionless, reading);
  const [reason] = faults;
  return {
    differences: withoutImplied(differences),
    ignored,
    context,
    ...(reason ? { status: 'unknown', reason } : { notCompared }),
  };
}

/** A quiet scan compares the very same objects as the scan before it, and gets the same comparison. */
function compareWhole(
  resource: Resource,
  content: Group,
  versionless: JsonObject,
  { mask, platform, cache }: ServiceReading,
): ResourceComparison {
  const { secretPaths, ignores } = resource;
  const inputs = [
    resource.fields,
    JSON.stringify([secretPaths, ignores, versionless]),
    ...Object.keys(content.entries),
    ...Object.values(content.entries),
  ];
  const slot = cache.slot<{ inputs: unknown[]; comparison: ResourceComparison }>(`comparison of ${resource.key}`);
  const last = slot.get();
  if (last && isSameList(last.inputs, inputs)) return last.comparison;

  const table = SERVICE_TABLES[platform];
  const entries = { ...content.entries, ...normalise(table, versionless, { side: 'live', mask }).entries };
  const whole = withPackageHashAsIn(resource.fields, group(Object.entries(entries)));
  const comparison = compareResource(
    table,
    { ...resource, fields: withoutIdleSettings(resource.fields, whole) },
    whole,
    mask,
  );
  slot.set({ inputs, comparison });
  return comparison;
}

/** The differences from what one version holds, leaving aside what has no version. */
export async function compareVersion(
  resource: Resource,
  version: number,
  { mask, platform, versions }: Pick<ServiceReading, 'mask' | 'platform' | 'versions'>,
  extras: readonly string[] = extrasToRead(resource, platform, version),
): Promise<Difference[]> {
  const content = await versions.read(version, extras);
  const live = withPackageHashAsIn(resource.fields, content);
  return withoutImplied(compareResource(VERSION_TABLES[platform], resource, live, mask).differences);
}

/** Sets state beside the locked version that it names, in the parts where it differs from live. */
export async function checkNamedVersion(
  resource: Resource,
  differences: readonly Difference[],
  reading: ServiceReading,
): Promise<VersionCheck | undefined> {
  const { live, platform } = reading;
  const fields = Object.keys(VERSION_TABLES[platform]);
  const differing = new Set(differences.map(({ path }) => path[0]));
  const { described } = recordedBy(resource);
  const named = lockedVersions(live).find(({ number }) => number === described);
  if (!named || !fields.some((field) => differing.has(field))) return undefined;
  const check = { resource: resource.key, fields, differences: [] };
  const extras = everyExtra(resource, platform).filter((name) => differing.has(name));
  return compareVersion(resource, named.number, reading, extras).then(
    (differences) => ({ ...check, differences }),
    (error) => ({ ...check, fault: explain(error) }),
  );
}

/** Deleting a backend also ends its memberships, and that is still one edit. */
export function withoutImplied(differences: Difference[]): Difference[] {
  const deleted = new Set(
    differences.filter(({ kind, path }) => kind === 'removed' && path[0] === 'backend').map(({ path }) => path[1]),
  );
  return differences.filter(({ kind, path }) => kind !== 'removed' || !deleted.has(membershipAt(path)?.backend));
}

export function extrasToRead(resource: Resource, platform: Platform, version: number): string[] {
  const { activates, active } = recordedBy(resource);
  // The provider read this locked version whole, so a kind that state lacks is not in it.
  const isAsRecorded = activates && version === active;
  return everyExtra(resource, platform).filter(
    (name) => isInState(resource, name) || !(isLogging(name) && isAsRecorded),
  );
}

/** Image optimizer settings count only where state has a block for them. */
export function everyExtra(resource: Resource, platform: Platform): string[] {
  return extrasOf(platform).filter((name) => name !== 'image_optimizer_default_settings' || isInState(resource, name));
}

function isInState({ fields }: Resource, name: string): boolean {
  return !isBlank(valueAt(fields, name) ?? '');
}

/** With no block at all, state manages none. */
async function productsInTurn(
  resource: Resource,
  { inTurn, live, stamp }: ServiceReading,
): Promise<JsonObject | undefined> {
  if (!isInState(resource, 'product_enablement')) return undefined;
  return inTurn(resource.key, basisOf(resource, stamp), (http) =>
    readProducts(new FastlyClient(http), live.id, resource.fields),
  );
}

/** Only the products that state has a field for. */
async function readProducts(client: FastlyClient, service: string, state: Group): Promise<JsonObject> {
  const products = await Promise.all(
    keysAt(state, 'product_enablement').map(async (product) => {
      const enabled = await client.isProductOn(service, product);
      if (PRODUCT_FIELDS[product]?.type !== 'block') return [product, enabled];
      const hasSettings = keysAt(state, 'product_enablement', product).length > 1;
      const isOnInBoth = enabled && valueAt(state, 'product_enablement', product, 'enabled') === true;
      return [
        product,
        { ...(hasSettings && isOnInBoth ? await client.productConfiguration(service, product) : {}), enabled },
      ];
    }),
  );
  return Object.fromEntries(products);
}

/** A product that is off on either side has no settings to compare: switching it is the one difference. */
function withoutIdleSettings(state: Group, live: Group): Group {
  const products = keysAt(state, 'product_enablement').map((product) => {
    const declared = valueAt(state, 'product_enablement', product) ?? false;
    const enabled = valueAt(declared, 'enabled');
    const isIdle = enabled === false || valueAt(live, 'product_enablement', product, 'enabled') === false;
    return [product, enabled !== undefined && isIdle ? group([['enabled', enabled]]) : declared] as const;
  });
  return products.length > 0
    ? group([...Object.entries(state.entries), ['product_enablement', group(products)]])
    : state;
}

/** Providers before 5.0 recorded the hash of the archive, and later ones the hash of its files. */
function withPackageHashAsIn(state: Group, live: Group): Group {
  const recorded = textAt(state, 'package', 'source_code_hash');
  if (!recorded || recorded !== textAt(live, 'package', 'archive_hash')) return live;
  return group([...Object.entries(live.entries), ['package', group([['source_code_hash', recorded]])]]);
}

import { isSameList } from '../../../core/collections.ts';
import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { VersionCheck } from '../../../core/diff/unapplied.ts';
import { explain } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ReadResource } from '../../kit/read/served.ts';
import { basisOf } from '../../kit/read/turns.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { hasSettings, type Platform, PRODUCTS, SERVICE_TABLES, VERSION_TABLES } from '../fields/service.ts';
import { hasField } from '../kinds/index.ts';
import { isLogging } from '../read/raw-version.ts';
import { everyExtra, type VersionReader } from '../read/version-reader.ts';
import { isLocked, recordedBy } from '../read/versions.ts';
import { membershipAt } from './directors.ts';

export interface ServiceReading extends ReadContext {
  live: Service;
  /** The service's listing stamp. */
  stamp: string;
  platform: Platform;
  versions: VersionReader;
  /** The version that is served, or last was. */
  served?: number;
  /** The version that is compared with state. */
  compared: number;
}

/** Compares a service resource with one of its versions, and with what the service has outside any version. */
export async function compareService(resource: Resource, reading: ServiceReading): Promise<Partial<ReadResource>> {
  const { live, platform, versions, compared } = reading;
  const faults: string[] = [];
  // A part that cannot be read must not hide what the others show.
  const onFault = (error: unknown): undefined => void faults.push(explain(error));
  const [content, product_enablement] = await Promise.all([
    versions.read(compared, extrasToRead(resource, platform, compared), onFault),
    readProducts(resource, reading).catch(onFault),
  ]);
  const versionless = { name: live.name, comment: live.comment, product_enablement };
  const { differences, notCompared, ignored, context, served } = compareWhole(resource, content, versionless, reading);
  const [reason] = faults;
  return {
    differences: withoutImplied(differences),
    ignored,
    context,
    served,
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
    { ...resource, fields: withoutUnusedSettings(resource.fields, whole) },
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
  versions: VersionReader,
  mask: Mask,
  extras: readonly string[] = extrasToRead(resource, versions.platform, version),
): Promise<Difference[]> {
  const live = withPackageHashAsIn(resource.fields, await versions.read(version, extras));
  return withoutImplied(compareResource(VERSION_TABLES[versions.platform], resource, live, mask).differences);
}

/** Sets state beside the locked version that it names, in the parts where it differs from live. */
export async function checkNamedVersion(
  resource: Resource,
  differences: readonly Difference[],
  { live, platform, versions, mask }: ServiceReading,
): Promise<VersionCheck | undefined> {
  const fields = Object.keys(VERSION_TABLES[platform]);
  const differing = new Set(differences.map(({ path }) => path[0]));
  const { described } = recordedBy(resource);
  if (!isLocked(live, described) || !fields.some((field) => differing.has(field))) return undefined;
  const check = { resource: resource.key, fields, differences: [] };
  const extras = everyExtra(resource, platform).filter((name) => differing.has(name));
  return compareVersion(resource, described, versions, mask, extras).then(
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
    (name) => hasField(resource, name) || !(isLogging(name) && isAsRecorded),
  );
}

/** Only those that state has a field for. With no block at all, it manages none. */
async function readProducts(
  resource: Resource,
  { inTurn, live, stamp }: ServiceReading,
): Promise<JsonObject | undefined> {
  if (!hasField(resource, PRODUCTS)) return undefined;
  const declared = valueAt(resource.fields, PRODUCTS);
  return inTurn(resource.key, basisOf(resource, stamp), async (http) => {
    const client = new FastlyClient(http);
    const products = keysAt(declared).map(async (product) => {
      const enabled = await client.isProductOn(live.id, product);
      if (!hasSettings(product)) return [product, enabled];
      const isCompared =
        enabled && valueAt(declared, product, 'enabled') === true && keysAt(declared, product).length > 1;
      return [product, { ...(isCompared && (await client.productConfiguration(live.id, product))), enabled }];
    });
    return Object.fromEntries(await Promise.all(products));
  });
}

/** A product that is off on either side has no settings to compare: switching it is the one difference. */
function withoutUnusedSettings(state: Group, live: Group): Group {
  const off = keysAt(state, PRODUCTS).flatMap((product) => {
    const [enabled, isOn] = [state, live].map((side) => valueAt(side, PRODUCTS, product, 'enabled'));
    const isOff = enabled !== undefined && (enabled === false || isOn === false);
    return isOff ? { path: [PRODUCTS, product], to: group([['enabled', enabled]]) } : [];
  });
  return withChanges(state, off);
}

/** Providers before 5.0 recorded the hash of the archive, and later ones the hash of its files. */
function withPackageHashAsIn(state: Group, live: Group): Group {
  const recorded = textAt(state, 'package', 'source_code_hash');
  if (!recorded || recorded !== textAt(live, 'package', 'archive_hash')) return live;
  return group([...Object.entries(live.entries), ['package', group([['source_code_hash', recorded]])]]);
}

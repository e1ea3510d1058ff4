// What code needs in order to keep a difference, beyond the difference itself.
import { unique } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { fallBackOn } from '../../../core/failure.ts';
import { maskPaths } from '../../../core/secrets/mask.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isSet, type Path, valueAt } from '../../../core/value/value.ts';
import { basisOf } from '../../kit/read/turns.ts';
import { FastlyClient } from '../api/client.ts';
import { PRODUCTS, SERVICE_TABLES } from '../fields/service.ts';
import { extrasToRead, type ServiceReading } from './service.ts';

/** Whether live has switched on a product that has settings. */
export function switchesProductOn({ path, live }: Difference): boolean {
  return path[0] === PRODUCTS && path[2] === 'enabled' && live === true;
}

/** The live order of each list that gained or lost a member, and the settings of each product that was switched on. */
export async function readBeside(
  resource: Resource,
  differences: readonly Difference[],
  reading: ServiceReading,
): Promise<ResourceReport['beside']> {
  const products = ownersOf(differences.filter(switchesProductOn));
  const lists = ownersOf(differences).filter((path) => isSet(valueAt(resource.fields, ...path)));
  if (products.length + lists.length === 0) return undefined;

  const { platform, versions, compared, mask } = reading;
  // The comparison has read these parts of the version already.
  const extras = extrasToRead(resource, platform, compared).filter((name) => lists.some(([one]) => one === name));
  const reads = [versions.read(compared, extras), readSettings(resource, products, reading)];
  const parts = await Promise.all(reads.map((part) => part.catch(fallBackOn(group([])))));
  const live = maskPaths(group(parts.flatMap(({ entries }) => Object.entries(entries))), resource.secretPaths, mask);
  const beside = [...lists, ...products].flatMap((path) => {
    const fields = valueAt(live, ...path);
    return fields === undefined || (isSet(fields) && !fields.order) ? [] : { path, fields };
  });
  return beside.length > 0 ? beside : undefined;
}

function ownersOf(differences: readonly Difference[]): Path[] {
  return unique(differences.map(({ path }) => JSON.stringify(path.slice(0, -1)))).map((path): Path => JSON.parse(path));
}

async function readSettings(resource: Resource, products: Path[], reading: ServiceReading): Promise<Group> {
  const { inTurn, live, stamp, platform, mask } = reading;
  const settings = await Promise.all(
    products.map(async ([, product = '']) => [
      product,
      await inTurn(`${product} of ${live.id}`, basisOf(resource, stamp), (http) =>
        new FastlyClient(http).productConfiguration(live.id, product),
      ),
    ]),
  );
  return normalise(SERVICE_TABLES[platform], { [PRODUCTS]: Object.fromEntries(settings) }, { side: 'live', mask });
}

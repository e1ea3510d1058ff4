import { compare } from '../../../core/diff/compare.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceChange } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { History, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { compareVersion, withoutImplied } from '../compare/service.ts';
import { VERSION_TABLES } from '../fields/service.ts';
import { platformOf } from '../kinds/index.ts';
import { VersionReader } from '../read/version-reader.ts';

export const PAST_VERSIONS: History['versions'] = {
  between: (context, service, before, after) =>
    changesIn(context, service, async (_, versions) => {
      const [was, became] = [await versions.readWhole(numberOf(before)), await versions.readWhole(numberOf(after))];
      return withoutImplied(compare(VERSION_TABLES[versions.platform], was, became).differences);
    }),
  against: (context, service, version) =>
    changesIn(context, service, (main, versions) => compareVersion(main, numberOf(version), versions, context.mask)),
};

/** Only the service's own resource has versions. */
async function changesIn(
  context: ReadContext,
  service: ManagedService,
  differencesOf: (main: Resource, versions: VersionReader) => Promise<Difference[]>,
): Promise<ResourceChange[]> {
  const main = service.resources.find(platformOf);
  const platform = main && platformOf(main);
  if (!main || !platform) return [];
  // What is secret is not known either.
  if (main.fault) throw new Failure(main.fault);
  const differences = await differencesOf(main, new VersionReader(context, service, platform));
  return differences.length > 0 ? [{ resource: main.key, address: main.address, differences }] : [];
}

function numberOf(version: string): number {
  if (!/^v[1-9]\d{0,8}$/.test(version))
    throw new Failure('A Fastly version is written as v and its number, such as v12.');
  return Number(version.slice(1));
}

import { compare } from '../../../core/diff/compare.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceChange } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import { maskPaths } from '../../../core/secrets/mask.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { History } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { compareVersion, everyExtra, withoutImplied } from '../compare/service.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';
import { platformOf } from '../kinds/index.ts';
import { VersionReader } from '../read/version-reader.ts';

export const PAST_VERSIONS: History['versions'] = {
  between: (context, service, before, after) =>
    changesIn(service, async (resource, platform) => {
      const versions = new VersionReader(context, service, platform);
      const read = async (version: string): Promise<Group> =>
        maskPaths(
          await versions.read(numberOf(version), everyExtra(resource, platform)),
          resource.secretPaths,
          context.mask,
        );
      return withoutImplied(compare(VERSION_TABLES[platform], await read(before), await read(after)).differences);
    }),
  against: (context, service, version) =>
    changesIn(service, (resource, platform) => {
      const versions = new VersionReader(context, service, platform);
      return compareVersion(resource, numberOf(version), { mask: context.mask, platform, versions });
    }),
};

/** Only the service's own resource has versions. */
async function changesIn(
  { resources }: ManagedService,
  differencesOf: (resource: Resource, platform: Platform) => Promise<Difference[]>,
): Promise<ResourceChange[]> {
  const main = resources.find(platformOf);
  const platform = main && platformOf(main);
  if (!main || !platform) return [];
  // What is secret is not known either.
  if (main.fault) throw new Failure(main.fault);
  const differences = await differencesOf(main, platform);
  return differences.length > 0 ? [{ resource: main.key, address: main.address, differences }] : [];
}

function numberOf(version: string): number {
  if (!/^v[1-9]\d{0,8}$/.test(version))
    throw new Failure('A Fastly version is written as v and its number, such as v12.');
  return Number(version.slice(1));
}

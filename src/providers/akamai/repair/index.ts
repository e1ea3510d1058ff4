// What the engine can ask about the repairs of one property or include.

import type { ServiceReport } from '../../../core/diff/report.ts';
import { fallBackOn } from '../../../core/failure.ts';
import { quotedList } from '../../../core/text/words.ts';
import type { Repairable, RepairDriver } from '../../kit/repair/driver.ts';
import type { AkamaiClient, AssetRef } from '../api/client.ts';
import { changesBetween } from '../compare/content.ts';
import { ownerOf } from '../compare/version-roles.ts';
import { isBucket } from '../kinds/index.ts';
import { bucketRestore } from './buckets.ts';
import { assetRepairs } from './restore.ts';
import type { ReadAsset, SettledAsset } from './settled.ts';
import { reverse } from './undo.ts';
import { whyNotWritten } from './unwritten.ts';

/** Only edge hostnames or CP codes were read. */
export const NO_ASSET = 'no-asset';

export const REPAIR: RepairDriver<ReadAsset | typeof NO_ASSET> = {
  list(read, serviceReport): Repairable {
    if (read === NO_ASSET) return { restores: [], whyNoItem: whyNotWritten };
    const settled = settledAsset(read, serviceReport);
    const { actions, restores = [], whyNoItem } = settled ? assetRepairs(settled) : {};
    const buckets = serviceReport.resources.filter(isBucket);
    return {
      actions,
      restores: [...restores, ...buckets.map((bucket) => bucketRestore(read, bucket))],
      whyNoItem: (resource, path) =>
        (resource === settled?.report && whyNoItem ? whyNoItem : whyNotWritten)(resource, path),
    };
  },
  reverse: async (read, serviceReport, repair) =>
    read === NO_ASSET ? undefined : reverse(repair, read, settledAsset(read, serviceReport)),
};

function settledAsset(read: ReadAsset, { name, resources }: ServiceReport): SettledAsset | undefined {
  const owner = ownerOf(read.service, read.roles);
  const report = resources.find(({ key }) => key === owner?.key);
  if (!owner || !report) return undefined;
  return { ...read, name, report, between: (earlier, later) => changesBetween(owner, earlier, later, read.mask) };
}

/** Whose traffic an include changes. */
export async function reachOf(include: AssetRef, client: AkamaiClient): Promise<string[]> {
  const parents = await client.parents(include).catch(fallBackOn(undefined));
  const warning = 'This changes every property that uses the include';
  if (!parents) return [`${warning}. Akamai did not say which those are.`];
  return parents.length > 0 ? [`${warning}: ${quotedList(parents.toSorted())}.`] : [];
}

// What the engine can ask about the repairs of one property or include.

import type { ServiceReport } from '../../../core/diff/report.ts';
import { fallBackOn } from '../../../core/failure.ts';
import { quotedList } from '../../../core/text/words.ts';
import { keysAt } from '../../../core/value/value.ts';
import type { Repairable, RepairDriver } from '../../kit/repair/driver.ts';
import type { ManagedService } from '../../provider.ts';
import { kindOf } from '../api/client.ts';
import type { AssetComparison } from '../compare/asset.ts';
import { compareContent } from '../compare/content.ts';
import { activationFor, ownerOf, type VersionRoles } from '../compare/version-roles.ts';
import type { LiveAsset, RepairReader } from '../read/asset-reader.ts';
import { bucketRestore } from './buckets.ts';
import { assetRepairs } from './restore.ts';
import type { AssetContext, SettledAsset } from './settled.ts';
import { reverse } from './undo.ts';
import { whyNotWritten } from './unwritten.ts';

interface Assessed {
  service: ManagedService;
  live: LiveAsset;
  roles: VersionRoles;
  compared?: AssetComparison;
}

interface ReadAsset extends Assessed {
  context: RepairReader;
  reach?: string;
}

/** Only edge hostnames or CP codes were read. */
export const NO_ASSET = 'no-asset';

export async function readForRepairs(assessed: Assessed, context: RepairReader): Promise<ReadAsset> {
  return { ...assessed, context, reach: await reachOf(assessed.live, context) };
}

export const REPAIR: RepairDriver<ReadAsset | typeof NO_ASSET> = {
  list(read, serviceReport): Repairable {
    if (read === NO_ASSET) return { restores: [], whyNoItem: whyNotWritten };
    const settled = settledAsset(read, serviceReport);
    const { actions, restores = [], whyNoItem } = settled ? assetRepairs(settled) : {};
    const buckets = serviceReport.resources.filter(({ kind }) => kind === 'hostname-bucket');
    return {
      actions,
      restores: [...restores, ...buckets.map((bucket) => bucketRestore(contextOf(read, serviceReport), bucket))],
      whyNoItem: (resource, path) =>
        (resource === settled?.report && whyNoItem ? whyNoItem : whyNotWritten)(resource, path),
    };
  },
  reverse: async (read, serviceReport, repair) =>
    read === NO_ASSET
      ? undefined
      : reverse(repair, contextOf(read, serviceReport), settledAsset(read, serviceReport), read.context),
};

function contextOf(read: ReadAsset, { name }: ServiceReport): AssetContext {
  const { service, live, roles, context } = read;
  return {
    name,
    resources: service.resources,
    live,
    roles,
    contacts: contactsOf(read),
    reach: read.reach,
    now: context.now,
  };
}

function settledAsset(read: ReadAsset, serviceReport: ServiceReport): SettledAsset | undefined {
  const { service, roles, compared, context } = read;
  const owner = ownerOf(service, roles);
  const report = serviceReport.resources.find(({ key }) => key === owner?.key);
  if (!owner || !report) return undefined;
  const { served, expected, good, earlier = [] } = compared ?? {};
  const differences = compared?.comparison.differences ?? [];
  const between: SettledAsset['between'] = (before, after) =>
    compareContent({ ...owner, ignores: [] }, before, after, context.mask).differences;
  return { ...contextOf(read, serviceReport), served, expected, good, earlier, report, differences, between };
}

function contactsOf({ service, live, roles }: Assessed): string[] {
  const inState = keysAt(activationFor(roles.network, service)?.fields, 'contact');
  if (inState.length > 0) return inState;
  return live.activations.find(({ notifyEmails }) => notifyEmails?.length)?.notifyEmails ?? [];
}

/** Whose traffic an include changes. Only a dialog shows it, so a scan does not ask. */
async function reachOf({ asset }: LiveAsset, { client, isUrgent }: RepairReader): Promise<string | undefined> {
  if (kindOf(asset.id) !== 'includes' || !isUrgent) return undefined;
  const parents = await client.parents(asset).catch(fallBackOn(undefined));
  if (!parents) return 'This changes every property that uses the include. Akamai did not say which those are.';
  return parents.length > 0
    ? `This changes every property that uses the include: ${quotedList(parents.toSorted())}.`
    : undefined;
}

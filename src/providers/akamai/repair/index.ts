// What the engine can ask about the repairs of one property or include.

import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import { Failure, fallBackOn } from '../../../core/failure.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { quotedList } from '../../../core/text/words.ts';
import { keysAt } from '../../../core/value/value.ts';
import type { Assessment, ManagedService } from '../../provider.ts';
import { kindOf } from '../api/client.ts';
import type { AssetComparison } from '../compare/asset.ts';
import { compareContent } from '../compare/content.ts';
import { activationFor, ownerOf, type Standing } from '../compare/standing.ts';
import type { Context, LiveAsset } from '../read/asset-reader.ts';
import { type Bucket, planBucket, reverseBucket, whyNotInBucket } from './buckets.ts';
import { sentIntents } from './landings.ts';
import { planRepairs } from './plans.ts';
import type { Setting, Situation } from './situation.ts';
import { reverseActivations, undoPlan } from './undo.ts';
import { unrepairableIn, whyNotInAsset } from './unrepairable.ts';

interface Assessed {
  service: ManagedService;
  live: LiveAsset;
  standing: Standing;
  compared?: AssetComparison;
}

export async function repairsFor(
  assessed: Assessed,
  context: Context,
): Promise<Pick<Assessment, 'plan' | 'undo' | 'unrepairable'>> {
  const { service, live, standing, compared } = assessed;
  const owner = ownerOf(service, standing);
  const reach = await reachOf(live, context);
  const withReach = (plan: RepairPlan): RepairPlan =>
    reach && !plan.isDraftOnly && !plan.obstacle ? { ...plan, warnings: [reach, ...plan.warnings] } : plan;
  const settingOf = ({ name }: ServiceReport, selection?: readonly string[]): Setting => ({
    name,
    live,
    standing,
    contacts: contactsOf(assessed),
    selection,
    now: context.now,
  });
  const situationIn = (settled: ServiceReport, selection?: readonly string[]): Situation | undefined => {
    const report = settled.resources.find(({ key }) => key === owner?.key);
    if (!owner || !report) return undefined;
    const { served, expected, good, earlier = [] } = compared ?? {};
    const differences = compared?.comparison.differences ?? [];
    const between: Situation['between'] = (before, after) =>
      compareContent({ ...owner, ignores: [] }, before, after, context.mask).differences;
    return { ...settingOf(settled, selection), served, expected, good, earlier, report, differences, between };
  };
  const withFields = (bucket: ResourceReport): Bucket => ({
    ...bucket,
    fields: service.resources.find(({ key }) => key === bucket.key)?.fields,
  });
  return {
    plan(settled, selection): RepairPlan[] {
      const situation = situationIn(settled, selection);
      const buckets = settled.resources.filter(isBucket).map(withFields);
      return [
        ...(situation ? planRepairs(situation).map(withReach) : []),
        ...buckets.flatMap((bucket) => planBucket(settingOf(settled, selection), bucket)),
      ];
    },
    async undo(repair, settled): Promise<RepairPlan> {
      const [setting, situation] = [settingOf(settled), situationIn(settled)];
      if (repair.journal.some(({ outputs }) => outputs?.wasSent === false))
        return undoPlan(setting, repair, {
          obstacle: 'Someone else made this change first, so there is nothing to undo.',
        });
      const toBucket = sentIntents(repair).find((intent) => intent.op === 'change-bucket');
      if (toBucket) return undoPlan(setting, repair, await reverseBucket(setting, toBucket, context));
      if (!situation) throw new Failure('No state holds its rules any more, so this repair cannot be undone.');
      return withReach(undoPlan(setting, repair, await reverseActivations(situation, repair)));
    },
    unrepairable: (settled) =>
      unrepairableIn(settled, (resource) => {
        if (isBucket(resource))
          return (difference) => whyNotInBucket(difference, withFields(resource), settingOf(settled));
        const situation = resource.key === owner?.key ? situationIn(settled) : undefined;
        return situation && whyNotInAsset(situation);
      }),
  };
}

function isBucket({ kind }: ResourceReport): boolean {
  return kind === 'hostname-bucket';
}

function contactsOf({ service, live, standing }: Assessed): string[] {
  const inState = keysAt(activationFor(standing.network, service)?.fields, 'contact');
  if (inState.length > 0) return inState;
  return live.activations.find(({ notifyEmails }) => notifyEmails?.length)?.notifyEmails ?? [];
}

/** Whose traffic an include changes. Only a dialog shows it, so a scan does not ask. */
async function reachOf({ asset }: LiveAsset, { client, isUrgent }: Context): Promise<string | undefined> {
  if (kindOf(asset.id) !== 'includes' || !isUrgent) return undefined;
  const parents = await client.parents(asset).catch(fallBackOn(undefined));
  if (!parents) return 'This changes every property that uses the include. Akamai did not say which those are.';
  return parents.length > 0
    ? `This changes every property that uses the include: ${quotedList(parents.toSorted())}.`
    : undefined;
}

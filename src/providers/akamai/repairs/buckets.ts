// Repairs of a hostname bucket's entries.
import { type Change, inverseOf } from '../../../core/change.ts';
import { type Difference, formatPath } from '../../../core/difference.ts';
import { contentHash } from '../../../core/json.ts';
import type { RepairPlan } from '../../../core/repair.ts';
import { type ResourceReport, restorableIn, subjectOf } from '../../../core/report.ts';
import { digestsIn } from '../../../core/secrets.ts';
import type { Step } from '../../../core/step.ts';
import { isGroup } from '../../../core/value.ts';
import { count } from '../../../core/words.ts';
import { isUnderWay } from '../activations.ts';
import type { Context } from '../asset-reader.ts';
import { NO_HOSTNAMES } from '../findings.ts';
import { inWords, type Network, networkNamed } from '../ids.ts';
import { bucketNow, firstUnlike } from './bucketing.ts';
import type { IntentOf } from './intents.ts';
import { changeFor, common, isDrastic, type Setting, takeovers } from './situation.ts';
import { step, UNTIL_ACTIVE } from './steps.ts';
import type { Reversal } from './undo.ts';

const MOST_PER_CHANGE = 1000;

export function whyNotInBucket({ state, live }: Difference, setting: Setting): string | undefined {
  if (setting.live.activations.some(isUnderWay))
    return 'Akamai takes no change to a bucket while the property is being activated. Wait for that to end.';
  if ([state, live].some((value) => digestsIn(value).length > 0)) return 'The entry is masked. Run an apply.';
  return isGroup(state) && Object.values(state.entries).some((value) => value === '' || value === 'CCM')
    ? 'Driftline does not have its edge hostname or its certificates from state. Run an apply.'
    : undefined;
}

export function planBucket(setting: Setting, bucket: ResourceReport): RepairPlan[] {
  const { name, selection } = setting;
  const network = networkNamed(bucket.id.split(':')[1] ?? '');
  const subject = (problem: Parameters<typeof subjectOf>[1]): string => subjectOf(bucket.key, problem);
  const open = restorableIn(bucket).filter((one) => !whyNotInBucket(one, setting));
  // What only live has is never preselected. Where there is nothing else, removing it is what the button is for.
  const proposed = open.some(({ kind }) => kind !== 'added') ? open.filter(({ kind }) => kind !== 'added') : open;
  const chosen = selection ? open.filter((one) => selection.includes(subject(one))) : proposed;
  if (chosen.length === 0 || (selection && chosen.length !== new Set(selection).size)) return [];

  const changes = chosen.map((difference) => changeFor(bucket.key, difference));
  const outage = bucket.findings.filter(({ rule }) => rule === NO_HOSTNAMES.rule);
  const label = network === 'PRODUCTION' ? 'Restore hostnames' : 'Restore staging hostnames';
  const isTooMany = new Set(changes.map(({ path }) => path[1])).size > MOST_PER_CHANGE;
  return [
    {
      ...common(setting),
      id: `restore-bucket-${inWords(network)}`,
      label,
      problem: outage[0]?.title ?? `${count(chosen.length, 'difference')} in the hostnames on ${inWords(network)}`,
      resolves: [...outage, ...chosen].map(subject),
      selectable: open.map(subject),
      title: `${label} on ${name}: ${count(chosen.length, 'change')}`,
      confirmLabel: `Change ${inWords(network)}`,
      changes,
      obstacle: isTooMany ? `Akamai takes ${MOST_PER_CHANGE} hostnames in one change. Tick fewer.` : undefined,
      steps: isTooMany ? [] : bucketSteps(setting, network, changes),
      effect: effectOn(network),
      undo: 'Undo changes these entries back, unless someone has changed one of them since.',
      warnings: takeovers(changes),
      needsTypedName: isDrastic(changes),
      aheadOfState: chosen
        .filter((one) => bucket.absorbed.includes(one))
        .map((one) => ({ subject: subject(one), codeChange: '# Make the same change to the bucket in your code.' })),
    },
  ];
}

export async function reverseBucket(
  setting: Setting,
  sent: IntentOf<'change-bucket'>,
  { client, mask }: Context,
): Promise<Reversal> {
  const { network, entries } = sent;
  const isBusy = (await client.bucketChanges(sent)).some(isUnderWay) || setting.live.activations.some(isUnderWay);
  if (isBusy) return { obstacle: 'An activation of the property or its hostnames is under way. Wait for it to end.' };
  const bucket = await bucketNow(client, sent, mask);
  if (!firstUnlike('from', entries.changes, bucket))
    return { obstacle: 'The hostnames are as they were before this repair, so there is nothing to undo.' };
  const touched = firstUnlike('to', entries.changes, bucket);
  if (touched)
    return {
      obstacle: `${formatPath(touched.path)} was changed again after this repair, and undoing would wipe that out.`,
    };
  const changes = entries.changes.map(inverseOf);
  return { changes, steps: bucketSteps(setting, network, changes), effect: effectOn(network), warnings: [] };
}

function effectOn(network: Network): string {
  return `A bucket has no versions, so this goes straight to ${inWords(network)}, within minutes. Other hostnames and the rules stay as they are.`;
}

function bucketSteps({ live: { asset }, contacts }: Setting, network: Network, changes: Change[]): Step[] {
  const { id, contractId, groupId } = asset;
  const target = { id, contractId, groupId, network, entries: { changes } };
  const note = `Repair by Driftline (${contentHash(changes).slice(0, 8)})`;
  const where = inWords(network);
  return [
    step(
      'change-bucket',
      `Check that these hostnames have not changed meanwhile, then change them on ${where}`,
      `PATCH /papi/v1/properties/${id}/hostnames`,
      { op: 'change-bucket', ...target, note, contacts },
    ),
    step(
      'await-bucket',
      `Wait until ${where} serves them`,
      `GET /papi/v1/properties/${id}/hostname-activations/{new}`,
      { op: 'await-bucket', ...target, activation: { step: 'change-bucket', output: 'activation' } },
      { wait: UNTIL_ACTIVE },
    ),
  ];
}

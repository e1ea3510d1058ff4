// Repairs of a hostname bucket's entries.

import { withAhead } from '../../../core/diff/ahead.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { type ResourceReport, restorableIn, subjectOf } from '../../../core/diff/report.ts';
import { type Change, inverseOf, takingBack } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { count } from '../../../core/text/words.ts';
import { type Group, valueAt } from '../../../core/value/value.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import { codeChanges } from '../codegen/index.ts';
import { NO_HOSTNAMES } from '../findings/index.ts';
import { inWords, networkNamed } from '../ids.ts';
import { isUnderWay } from '../read/activations.ts';
import { type Lookup, whyErasing, whyUnsendable } from './bucket-entries.ts';
import { common, isDrastic, type Setting, takeovers } from './situation.ts';
import { isSamePath } from './sources.ts';
import { bucketEffect, bucketSteps } from './steps.ts';

const MOST_PER_CHANGE = 1000;

export interface Bucket extends ResourceReport {
  /** As state has it. */
  fields?: Group;
}

/** Live is state, except where the report says otherwise. */
function liveIn({ fields, differences, aheadOfState, ignored }: Bucket): Lookup {
  return (path) => {
    const known = [...differences, ...aheadOfState, ...ignored.flatMap((ignore) => ignore.differences)];
    return known.find((one) => isSamePath(one.path, path))?.live ?? valueAt(fields, ...path);
  };
}

function changeIn(bucket: Bucket, difference: Difference): Change {
  return takingBack(bucket.key, { ...difference, state: withAhead(difference.state, difference.path, bucket) });
}

export function whyNotInBucket(difference: Difference, bucket: Bucket, setting: Setting): string | undefined {
  const { path, state, live } = difference;
  if (setting.live.activations.some(isUnderWay))
    return 'Akamai takes no change to a bucket while the property is being activated. Wait for that to end.';
  if ([state, live].some((value) => digestsIn(value).length > 0)) return 'The entry is masked. Run an apply.';
  const erasure = whyErasing([difference], bucket.notCompared);
  if (erasure) return `${erasure} Change it in Control Center.`;
  const lackWith = (some: Difference[]): string | undefined =>
    whyUnsendable(
      some.map((one) => changeIn(bucket, one)),
      liveIn(bucket),
    );
  // Restoring the entry's other field too may make it whole.
  const lack = lackWith([difference]) && lackWith(restorableIn(bucket).filter((one) => one.path[1] === path[1]));
  return lack && `${lack} Run an apply.`;
}

export function planBucket(setting: Setting, bucket: Bucket): RepairPlan[] {
  const { name, selection } = setting;
  const network = networkNamed(bucket.id.split(':')[1] ?? '');
  const subject = (problem: Parameters<typeof subjectOf>[1]): string => subjectOf(bucket.key, problem);
  const open = restorableIn(bucket).filter((one) => !whyNotInBucket(one, bucket, setting));
  // What only live has is never preselected. Where there is nothing else, removing it is what the button is for.
  const proposed = open.some(({ kind }) => kind !== 'added') ? open.filter(({ kind }) => kind !== 'added') : open;
  const chosen = selection ? open.filter((one) => selection.includes(subject(one))) : proposed;
  if (chosen.length === 0 || (selection && chosen.length !== new Set(selection).size)) return [];

  const changes = chosen.map((difference) => changeIn(bucket, difference));
  const absorbed = chosen
    .filter((one) => bucket.absorbed.includes(one))
    .map((one) => differenceOf(changeIn(bucket, one)));
  const outage = bucket.findings.filter(({ rule }) => rule === NO_HOSTNAMES.rule);
  const label = network === 'PRODUCTION' ? 'Restore hostnames' : 'Restore staging hostnames';
  const isTooMany = new Set(changes.map(({ path }) => path[1])).size > MOST_PER_CHANGE;
  const lack = whyUnsendable(changes, liveIn(bucket));
  const obstacle = isTooMany
    ? `Akamai takes ${MOST_PER_CHANGE} hostnames in one change. Tick fewer.`
    : lack && `${lack} Tick both of its fields or neither, or run an apply.`;
  const loss = whyUnsendable(changes.map(inverseOf), liveIn(bucket));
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
      obstacle,
      steps: obstacle ? [] : bucketSteps(setting, network, changes),
      effect: bucketEffect(network),
      undo: 'Undo changes these entries back, unless someone has changed one of them since.',
      irreversible: loss ? [`In an undo, ${loss}`] : undefined,
      warnings: takeovers(changes),
      needsTypedName: isDrastic(changes),
      aheadOfState: codeChanges(setting.resources, bucket, absorbed),
    },
  ];
}

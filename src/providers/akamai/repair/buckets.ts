// Repairs of a hostname bucket's entries.

import { groupBy } from '../../../core/collections.ts';
import { withAhead } from '../../../core/diff/ahead.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { restorableIn } from '../../../core/diff/report-queries.ts';
import { type Change, inverseOf, takingBack } from '../../../core/repair/change.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { count } from '../../../core/text/words.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { valueAt } from '../../../core/value/value.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import type { Restorable, Restore, Restoring } from '../../kit/repair/driver.ts';
import { codeChanges } from '../codegen/index.ts';
import { NO_HOSTNAMES } from '../findings/index.ts';
import { inWords } from '../ids.ts';
import { networkOf } from '../kinds/index.ts';
import { isUnderWay } from '../read/activations.ts';
import { type Lookup, whyErasing, whyUnsendable } from './bucket-entries.ts';
import { basisAndUndo, type ReadAsset, takeovers } from './settled.ts';
import { bucketEffect, bucketSteps } from './steps.ts';

const MOST_PER_CHANGE = 1000;

export function bucketRestore(read: ReadAsset, bucket: ResourceReport): Restore {
  const network = networkOf(bucket);
  const id = `restore-bucket-${inWords(network)}`;
  const live = liveIn(bucket, read);
  const outage = bucket.findings.filter(({ rule }) => rule === NO_HOSTNAMES.rule);
  return {
    id,
    buttons: [{ id, label: network === 'PRODUCTION' ? 'Restore hostnames' : 'Restore staging hostnames' }],
    items: itemsIn(bucket, live, read),
    problem: (items) =>
      outage[0]?.title ?? `${count(items.length, 'difference')} in the hostnames on ${inWords(network)}`,
    ends: () => outage.map((finding) => subjectOf(bucket.key, finding)),
    compile(items): Restoring {
      const changes = items.map(({ change }) => change);
      const absorbed = items.filter(({ isAbsorbed }) => isAbsorbed).map(({ change }) => differenceOf(change));
      const isTooMany = new Set(changes.map(({ path }) => path[1])).size > MOST_PER_CHANGE;
      const [lack, loss] = [whyUnsendable(changes, live), whyUnsendable(changes.map(inverseOf), live)];
      const warnings = takeovers(changes);
      return {
        ...basisAndUndo(read),
        confirmLabel: `Change ${inWords(network)}`,
        changes,
        obstacle: isTooMany
          ? `Akamai takes ${MOST_PER_CHANGE} hostnames in one change. Tick fewer.`
          : lack && `${lack} Tick both of its fields or neither, or run an apply.`,
        steps: bucketSteps(read, network, changes),
        effect: bucketEffect(network),
        undo: 'Undo changes these entries back, unless someone has changed one of them since.',
        irreversible: loss ? [`In an undo, ${loss}`] : undefined,
        warnings,
        needsTypedName: warnings.length > 0,
        aheadOfState: codeChanges(read.service.resources, bucket, absorbed),
      };
    },
  };
}

/** Live is state, except where the report says otherwise. */
function liveIn({ key, differences, aheadOfState, ignored }: ResourceReport, { service }: ReadAsset): Lookup {
  const fields = service.resources.find((resource) => resource.key === key)?.fields;
  const known = new PathIndex([...differences, ...aheadOfState, ...ignored.flatMap((ignore) => ignore.differences)]);
  return (path) => known.at(path)?.live ?? valueAt(fields, ...path);
}

function itemsIn(bucket: ResourceReport, live: Lookup, read: ReadAsset): Restorable[] {
  const absorbed = new Set(bucket.absorbed);
  const items = restorableIn(bucket).map((one) => ({
    subject: subjectOf(bucket.key, one),
    change: takingBack(bucket.key, { ...one, state: withAhead(one.state, one.path, bucket) }),
    isAbsorbed: absorbed.has(one),
  }));
  const nameIn = ({ path }: Pick<Change, 'path'>): string => path[1] ?? '';
  const changes = items.map(({ change }) => change);
  const entries = groupBy(changes, nameIn);
  const notCompared = groupBy(bucket.notCompared, nameIn);
  const isBusy = read.live.activations.some(isUnderWay);
  const whyNot = (change: Change): string | undefined => {
    if (isBusy)
      return 'Akamai takes no change to a bucket while the property is being activated. Wait for that to end.';
    if ([change.from, change.to].some((value) => digestsIn(value).length > 0))
      return 'The entry is masked. Run an apply.';
    const erasure = whyErasing([change], notCompared.get(nameIn(change)) ?? []);
    if (erasure) return `${erasure} Change it in Control Center.`;
    // Restoring the entry's other field too may make it whole.
    const lack = whyUnsendable([change], live) && whyUnsendable(entries.get(nameIn(change)) ?? [], live);
    return lack && `${lack} Run an apply.`;
  };
  return items.map((item) => ({ ...item, blockedReason: whyNot(item.change) }));
}

// Why a difference cannot be restored, and what to do instead.
import { once } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { type ResourceReport, type ServiceReport, subjectOf } from '../../../core/diff/report.ts';
import { own } from '../../../core/value/json.ts';
import { inWords } from '../ids.ts';
import { isUnderWay, on } from '../read/activations.ts';
import { planRepairs } from './plans.ts';
import type { Situation } from './situation.ts';
import { isInVersion, isSamePath, mendsIn } from './sources.ts';

export type Why = (difference: Difference) => string | undefined;

const BY_KIND: Readonly<Record<string, string>> = {
  'edge-hostname': 'Edge hostnames are changed through another API, which Driftline does not write to. Run an apply.',
  'cp-code': 'CP codes are changed through another API, which Driftline does not write to. Run an apply.',
};

const BY_FIELD: Readonly<Record<string, string>> = {
  name: 'Property Manager cannot rename it, and an apply would replace it. Change the name in your code.',
  group_id: 'Its group decides who has access to it, so Driftline does not move it. Move it back in Control Center.',
  product_id: 'Neither Driftline nor an apply can change its product. Change it in Control Center, or in your code.',
  rule_format: 'Options of one rule format do not fit another, so it cannot be restored on its own. Run an apply.',
};

const GONE = 'Akamai no longer has it, and a new one would have another id than state knows. Run an apply.';

export function unrepairableIn(
  { resources }: ServiceReport,
  whyIn?: (resource: ResourceReport) => Why | undefined,
): NonNullable<ServiceReport['unrepairable']> {
  return resources.flatMap((resource) => {
    const { key, kind, differences, absorbed, findings } = resource;
    const open = [...differences, ...absorbed];
    const why = open.length > 0 ? whyIn?.(resource) : undefined;
    return [
      ...findings
        .filter(({ rule }) => rule === 'resource-missing')
        .map((finding) => ({ subject: subjectOf(key, finding), reason: GONE })),
      ...open.flatMap((difference) => {
        const reason = own(BY_KIND, kind) ?? why?.(difference);
        return reason ? [{ subject: subjectOf(key, difference), reason }] : [];
      }),
    ];
  });
}

/** For the differences of a property or include itself. */
export function whyNotInAsset(situation: Situation): Why {
  const { report } = situation;
  const blockedReason = blockedReasonIn(situation);
  const blocked = mendsIn(situation).filter((one) => 'reason' in one);
  const wholeVersion = once(() => planRepairs(situation).find(({ id }) => id === 'activate-good'));
  return (difference) => {
    const ofField = own(BY_FIELD, difference.path[0] ?? '');
    if (!isInVersion(difference)) return ofField;
    const reason = ofField ?? blocked.find((one) => isSamePath(one.difference.path, difference.path))?.reason;
    if (!reason) return blockedReason;
    const plan = wholeVersion();
    return plan?.resolves.includes(subjectOf(report.key, difference))
      ? `${reason} Or choose ${plan.label}, which goes back to that version as a whole.`
      : reason;
  };
}

function blockedReasonIn({ live, standing: { network, active, served } }: Situation): string | undefined {
  const underWay = on(network, live.activations).find(isUnderWay);
  if (underWay)
    return `A change to v${underWay.version} is under way on ${inWords(network)}, and Akamai takes one at a time. Wait for it to end.`;
  if (active !== undefined) return undefined;
  return served === undefined
    ? 'It has never been activated, and a repair starts from what is served. Run an apply.'
    : `It is off on ${inWords(network)}, and a repair starts from what is served. Activate it first.`;
}

import { type ResourceReport, type ServiceReport, subjectOf } from '../../../core/diff/report.ts';
import { ASSOCIATION } from '../kinds/index.ts';
import { itemsIn, MISSING } from './items.ts';
import { blindnessOf, type Situation } from './situation.ts';

/** Every difference and missing resource that Restore does not offer. */
export function unrepairableIn(situation: Situation): NonNullable<ServiceReport['unrepairable']> {
  const blindness = blindnessOf(situation);
  const items = new Map(itemsIn(situation).map((item) => [item.subject, item]));
  return situation.report.resources.flatMap((resource) =>
    subjectsIn(resource).flatMap((subject) => {
      const item = items.get(subject);
      const reason = item ? (item.blockedReason ?? blindness) : whyNoItem(resource);
      return reason ? [{ subject, reason }] : [];
    }),
  );
}

function subjectsIn({ key, status, differences, absorbed, accepted }: ResourceReport): string[] {
  const isMissed = status === 'missing' && !accepted.some(({ rule }) => rule === MISSING.rule);
  return [...(isMissed ? [MISSING] : []), ...differences, ...absorbed].map((problem) => subjectOf(key, problem));
}

function whyNoItem({ kind, status }: ResourceReport): string {
  if (kind === 'firewall-policy') return 'Driftline does not recreate a WAF policy. An apply does.';
  if (status === 'missing') return 'Driftline does not recreate a profile, or what a deleted one held. An apply does.';
  return kind === ASSOCIATION
    ? "No state records this route's own domains. Use Link domains on the route, or add the domain in the portal."
    : 'Driftline cannot tell what to write for it. An apply restores it.';
}

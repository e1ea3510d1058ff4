import { z } from 'zod';
import { termInSentence } from '../text/terms.ts';
import { describeDifference } from './difference.ts';
import { isOutageFinding } from './finding.ts';
import { subjectOf } from './keys.ts';
import { type ServiceReport, Serving } from './report.ts';
import { offersBySubject } from './report-queries.ts';
import { isAtLeast, Severity, worstFirst } from './severity.ts';
import { driftIn } from './unapplied.ts';

/** Worst first. `flagged` has not drifted, and still has a finding or an absorbed difference. */
export const HEALTHS = ['down', 'drifted', 'flagged', 'unknown', 'in-sync'] as const;

export const Health = z.enum(HEALTHS);
export type Health = z.infer<typeof Health>;

/** A service can equal its state and be switched off, so these are two verdicts. `health` sums them up. */
export const Verdicts = z.object({ matchesState: z.enum(['yes', 'no', 'unknown']), serving: Serving, health: Health });
export type Verdicts = z.infer<typeof Verdicts>;

export const UNKNOWN_VERDICTS: Verdicts = { matchesState: 'unknown', serving: 'unknown', health: 'unknown' };

export function verdictsOf({ resources, serving }: ServiceReport): Verdicts {
  const statuses = new Set(resources.map(({ status }) => status));
  const findings = resources.flatMap((resource) => resource.findings);
  const differs = statuses.has('missing') || resources.some(({ differences }) => differences.length > 0);
  const isUnknown = statuses.has('unknown') || !statuses.has('in-sync');
  const matchesState = differs ? 'no' : isUnknown ? 'unknown' : 'yes';
  const applies: Record<Health, boolean> = {
    down: findings.some(isOutageFinding),
    drifted: resources.some((one) => (one.status === 'missing' && !one.unapplied) || driftIn(one).length > 0),
    flagged:
      findings.some(({ severity }) => isAtLeast(severity, 'medium')) ||
      resources.some(({ absorbed }) => absorbed.length > 0),
    unknown: isUnknown || serving === 'unknown',
    'in-sync': true,
  };
  return { matchesState, serving, health: HEALTHS.find((health) => applies[health]) ?? 'unknown' };
}

/** The one thing to say about a service in a list. */
export const Headline = z.object({
  subject: z.string(),
  severity: Severity,
  text: z.string(),
  /** The same in the words of the service's summary. */
  sentence: z.string().optional(),
  since: z.number().optional(),
  by: z.string().optional(),
});
export type Headline = z.infer<typeof Headline>;

/** Every open finding and difference in a line each, worst first, and findings before differences. */
export function headlinesOf({ resources, offers }: ServiceReport): Headline[] {
  const findings = resources.flatMap(({ key, findings }) =>
    findings.map(({ severity, title, since, by, ...about }) => ({
      subject: subjectOf(key, about),
      severity,
      text: title,
      since,
      by,
    })),
  );
  const offerFor = offersBySubject(offers);
  const differences = resources.flatMap((resource) => {
    const { key, absorbed } = resource;
    const differences = driftIn(resource);
    return [...differences, ...absorbed].map((difference, index) => {
      const subject = subjectOf(key, difference);
      const offer = offerFor.get(subject);
      const suffix = index >= differences.length ? ` (${termInSentence('absorbed')})` : '';
      const text = offer?.problem ?? describeDifference(difference) + suffix;
      return {
        subject,
        severity: difference.severity,
        text,
        rank: offer ? offers.indexOf(offer) : offers.length,
      };
    });
  });
  // Offers come most urgent first.
  const repairableFirst = differences.sort((a, b) => a.rank - b.rank);
  return [...findings, ...repairableFirst.map(({ rank: _, ...headline }) => headline)].sort(worstFirst);
}

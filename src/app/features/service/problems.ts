import type { ServiceView } from '../../../api/views.ts';
import type { Episode } from '../../../core/episode.ts';
import type { Hold } from '../../../core/hold.ts';
import { type Offer, type ResourceReport, type ServiceReport, subjectOf } from '../../../core/report.ts';
import { type Severity, worstFirst } from '../../../core/severity.ts';
import { holdOn } from '../holds/held-note.tsx';

/** Something to put at the top of the page: a finding, or differences that one repair would end. */
export interface Attention {
  key: string;
  severity: Severity;
  title: string;
  message?: string;
  /** When and by whom, where the CDN says. */
  since?: number;
  by?: string;
  episode?: Episode;
  /** In order of preference. */
  offers: Offer[];
  isAcceptable?: boolean;
  /** Only a finding is held here. A difference is held in its own row. */
  isFinding?: boolean;
  hold?: Hold;
}

/** The resource that is the service, and not something under it. */
export function ownResource({ id, resources }: ServiceReport): ResourceReport | undefined {
  return resources.find((resource) => resource.id === id) ?? resources[0];
}

export function openEpisodes({ episodes }: ServiceView): Map<string, Episode> {
  return new Map(episodes.filter(({ endedAt }) => endedAt === undefined).map((episode) => [episode.subject, episode]));
}

export function attentionFor(view: ServiceView): Attention[] {
  const { resources, offers } = view.report;
  const episodes = openEpisodes(view);
  const findings = resources.flatMap(({ key, findings }) =>
    findings.map((finding): Attention => {
      const subject = subjectOf(key, finding);
      const episode = episodes.get(subject);
      const hold = holdOn(episode, view.holds);
      const remedies = offers.filter(({ resolves }) => resolves.includes(subject));
      return {
        ...finding,
        key: subject,
        episode,
        hold,
        isFinding: true,
        offers: remedies,
        isAcceptable: finding.acceptable,
      };
    }),
  );
  const differences = resources
    .flatMap(({ key, differences, absorbed }) =>
      [...differences, ...absorbed].map((difference) => ({
        subject: subjectOf(key, difference),
        severity: difference.severity,
      })),
    )
    .sort(worstFirst);
  const otherOffers = offers
    // A change that mends nothing belongs to its node in the diagram.
    .filter(({ node, resolves }) => node === undefined || resolves.length > 0)
    .filter((offer) => !findings.some((finding) => finding.offers.includes(offer)))
    .map((offer): Attention => {
      const resolved = new Set(offer.resolves);
      const worst = differences.find(({ subject }) => resolved.has(subject));
      const episode = worst && episodes.get(worst.subject);
      return { key: offer.id, severity: worst?.severity ?? 'info', title: offer.problem, episode, offers: [offer] };
    });
  return [...findings, ...otherOffers].sort(
    (a, b) => Number(Boolean(a.hold)) - Number(Boolean(b.hold)) || worstFirst(a, b),
  );
}

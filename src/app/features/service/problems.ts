import type { ServiceView } from '../../../api/views.ts';
import { type Offer, subjectOf } from '../../../core/diff/report.ts';
import { type Severity, worstFirst } from '../../../core/diff/severity.ts';
import { type Headline, headlinesOf } from '../../../core/diff/verdict.ts';
import { type Episode, lastKnownProblems, problemInWords } from '../../../core/episode/episode.ts';
import type { Hold } from '../../../core/episode/hold.ts';
import { holdOn } from '../../lib/episodes.ts';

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

export function openEpisodes({ episodes }: ServiceView): Map<string, Episode> {
  return new Map(episodes.filter(({ endedAt }) => endedAt === undefined).map((episode) => [episode.subject, episode]));
}

export function attentionFor(view: ServiceView): Attention[] {
  const { report } = view;
  const episodes = openEpisodes(view);
  const isFinding = new Set(
    report.resources.flatMap(({ key, findings }) => findings.map((one) => subjectOf(key, one))),
  );
  const differences = headlinesOf(report).filter(({ subject }) => !isFinding.has(subject));
  // A change that mends nothing belongs to its node in the diagram.
  const offers = report.offers.filter(({ node, resolves }) => node === undefined || resolves.length > 0);
  const beyond = new Map(offers.map((offer) => [offer, beyondEarlier(offer, offers, differences)]));

  const findings = report.resources.flatMap(({ key, findings }) =>
    findings.map((finding): Attention => {
      const subject = subjectOf(key, finding);
      const episode = episodes.get(subject);
      const hold = holdOn(episode, view.holds);
      const remedies = offers
        .filter(({ resolves }) => resolves.includes(subject))
        .filter((offer, rank) => rank === 0 || !beyond.get(offer));
      const isAcceptable = finding.acceptable;
      return { ...finding, key: subject, episode, hold, isFinding: true, offers: remedies, isAcceptable };
    }),
  );
  const otherOffers = offers
    .filter((offer) => !findings.some((finding) => finding.offers.includes(offer)))
    .map((offer): Attention => {
      const [own, resolved] = [beyond.get(offer), new Set(offer.resolves)];
      const worst = own ?? differences.find(({ subject }) => resolved.has(subject));
      const [title, episode] = [own?.sentence ?? offer.problem, worst && episodes.get(worst.subject)];
      const message = own && `“${offer.label}” also covers other rows in this list.`;
      return { key: offer.id, severity: worst?.severity ?? 'info', title, message, episode, offers: [offer] };
    });
  const unread = lastKnownProblems(report, view.episodes).map(
    (episode): Attention => ({
      key: episode.subject,
      severity: episode.severity,
      title: problemInWords(episode.problem),
      message: `This was so when ${episode.address} was last read.`,
      episode,
      offers: [],
    }),
  );
  return [...findings, ...otherOffers, ...unread].sort(
    (a, b) => Number(Boolean(a.hold)) - Number(Boolean(b.hold)) || worstFirst(a, b),
  );
}

/** Where an offer overlaps more urgent ones, the worst difference that it alone mends. That would otherwise have no row. */
function beyondEarlier(offer: Offer, offers: readonly Offer[], differences: readonly Headline[]): Headline | undefined {
  const taken = new Set(offers.slice(0, offers.indexOf(offer)).flatMap(({ resolves }) => resolves));
  const own = new Set(offer.resolves.filter((subject) => !taken.has(subject)));
  return own.size < offer.resolves.length ? differences.find(({ subject }) => own.has(subject)) : undefined;
}

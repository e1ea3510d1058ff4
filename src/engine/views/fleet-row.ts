import type { FleetRow } from '../../api/views.ts';
import { changesAmong, OpenChange, pressingIn } from '../../core/change/open-changes.ts';
import { openProblemsOf } from '../../core/change/problems.ts';
import { statementsOf } from '../../core/change/summary.ts';
import { unique } from '../../core/collections.ts';
import { shortfallOf } from '../../core/diff/hostnames.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { liveNameOf } from '../../core/diff/live-name.ts';
import { aheadCount, notComparedCount, offersBySubject } from '../../core/diff/report-queries.ts';
import { type Severity, worstFirst } from '../../core/diff/severity.ts';
import { withUnseen } from '../../core/diff/unseen.ts';
import { HEALTHS, headlinesOf } from '../../core/diff/verdict.ts';
import { authorOf, type Episode, lastKnownProblems, Observation, problemInWords } from '../../core/episode/episode.ts';
import type { StoredService } from '../../store/services.ts';
import { type Limits, statusOf } from './service-status.ts';

const RowChange = OpenChange.omit({ subjects: true });

/** Given the service's episodes and observations of the last day. */
export function rowOf(
  service: StoredService,
  episodes: Episode[],
  observations: Observation[],
  limits: Limits,
): FleetRow {
  const open = episodes.filter(({ endedAt }) => endedAt === undefined);
  const { provider, id, name, kind, hostnames, versions, connection, labels, isStandby, resources, offers } =
    service.report;
  const headlines = headlinesOf(service.report);
  const held = new Set(open.filter(({ hold }) => hold).map(({ subject }) => subject));
  const problems = openProblemsOf(service.report, open);
  const { changes, problemCount, summary } = changesAmong(problems);
  // The button beside the summary must mend what the summary names.
  const [statement] = statementsOf(pressingIn(problems.filter(({ isLastKnown }) => !isLastKnown)));
  const lead = headlines.find(({ subject }) => subject === statement?.problems[0].subject);
  const worst = lead ? { ...lead, sentence: statement?.title } : headlines[0];
  const offerFor = offersBySubject(offers);
  const episode = open.find(({ subject }) => subject === worst?.subject);
  const unseen = worst ? [] : lastKnownProblems(service.report, open);
  const since = worst?.since ?? episode?.cause?.at ?? episode?.openedAt;
  return {
    ...{ provider, id, name, kind, hostnames, versions, connection, labels, isStandby },
    liveName: liveNameOf(service.report),
    needsUnlimitedRole: service.report.needsUnlimitedRole,
    isShared: service.report.isShared,
    ...statusOf(service, limits),
    hostnameShortfall: shortfallOf(service.report),
    // The service's own resource comes first, as the one to name it by.
    addresses: [...resources].sort((a, b) => Number(b.id === id) - Number(a.id === id)).map(({ address }) => address),
    stateNames: unique(resources.map(({ stateName }) => stateName)),
    headline: worst && { ...worst, since, by: (episode && authorOf(episode)) ?? worst.by },
    episode: episode && {
      openedAt: episode.openedAt,
      lastSeenAt: episode.lastSeenAt,
      regressedFrom: episode.regressedFrom,
      cause: episode.cause,
    },
    lastKnown: unseen[0] && {
      severity: unseen[0].severity,
      text: problemInWords(unseen[0].problem),
      count: unseen.length,
    },
    problemCount,
    summary,
    change: changes[0] && RowChange.parse(changes[0]),
    severities: unique(headlines.map(({ severity }) => severity)),
    offer: worst && offerFor.get(worst.subject),
    notComparedCount: notComparedCount(service.report),
    ignoredCount: resources.reduce((sum, { ignored }) => sum + ignored.length, 0),
    aheadCount: aheadCount(service.report) || undefined,
    heldCount: held.size,
    isHeld: held.size > 0 && problemCount === 0,
    observations: Observation.array().parse(withUnseen(observations, episodes)),
  };
}

const byName = new Intl.Collator().compare;

export function mostUrgentFirst(a: FleetRow, b: FleetRow): number {
  const byUrgency = rankOf(a) - rankOf(b) || worstFirst(worstOf(a), worstOf(b));
  // Namesakes too must come in one order on every replica, or paging could skip one.
  return byUrgency || byName(a.name, b.name) || byName(serviceKey(a), serviceKey(b));
}

function worstOf({ headline, lastKnown, shared }: FleetRow): { severity: Severity } {
  const own = headline ?? lastKnown ?? { severity: 'info' };
  const change = shared?.worst.change;
  return change && worstFirst(change, own) < 0 ? change : own;
}

/**
 * Drifted and flagged services are equally urgent, and are ordered by their worst problem. One that is
 * partly down follows those that are wholly so, and held ones come last of the troubled.
 */
function rankOf({ verdicts: { health }, lastKnown, hostnameShortfall, change, shared }: FleetRow): number {
  const changes = [change ?? [], shared?.worst.change ?? []].flat();
  const isHeld = changes.length > 0 && changes.every((one) => one.isHeld);
  // A failed read does not make a problem less urgent.
  if (lastKnown && lastKnown.severity !== 'info') return HEALTHS.indexOf('drifted');
  if (isHeld && health !== 'unknown') return HEALTHS.indexOf('in-sync') - 0.5;
  if (health === 'down' && hostnameShortfall) return HEALTHS.indexOf('down') + 0.5;
  return HEALTHS.indexOf(health === 'flagged' ? 'drifted' : health);
}

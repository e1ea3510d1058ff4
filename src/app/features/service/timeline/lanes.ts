import type { ServiceView } from '../../../../api/views.ts';
import { MINUTE } from '../../../../core/clock.ts';
import { formatPath } from '../../../../core/difference.ts';
import type { Episode, Observation, Outcome } from '../../../../core/episode.ts';
import type { Repair } from '../../../../core/repair.ts';
import { worstFirst } from '../../../../core/severity.ts';
import type { Path } from '../../../../core/value.ts';
import type { Health } from '../../../../core/verdict.ts';
import { splitAddress } from '../../../lib/address.ts';
import { REPAIR_STATUS } from '../../../lib/repair-status.ts';
import { mergeSpans, type Span, untilNow } from '../../../lib/spans.ts';
import { HEALTH, SEVERITY, type Tone } from '../../../lib/status.ts';
import { ownResource } from '../problems.ts';

export interface Band extends Span {
  label: string;
  /** A band with no tone is time without a good read. */
  tone?: Tone;
}

interface Standing {
  label: string;
  tone: Tone;
}

export interface Lane {
  key: string;
  kind: 'health' | 'version' | 'repairs' | 'finding' | 'difference';
  title: string;
  /** The resource, unless it is the service's own. */
  address?: string;
  /** Oldest first. */
  bands: Band[];
  /** Where it stands now. */
  standing?: Standing;
}

const OUTCOMES: Record<Outcome, Standing> = {
  repaired: { label: 'Repaired', tone: 'good' },
  reverted: { label: 'Reverted', tone: 'good' },
  applied: { label: 'Applied', tone: 'neutral' },
  accepted: { label: 'Accepted', tone: 'neutral' },
  retired: { label: 'Retired', tone: 'neutral' },
};

const SHORTEST_RANGE = 5 * MINUTE;

/** The chosen range without the time before the first read, so that a young history is not a sliver. */
export function rangeOf({ from, now, observations, episodes }: ServiceView): Span {
  const first = episodes.reduce((earliest, { openedAt }) => Math.min(earliest, openedAt), observations[0]?.from ?? now);
  return { from: Math.max(from, Math.min(first, now - SHORTEST_RANGE)), to: now };
}

export function lanesOf({ observations, verdicts, episodes, repairs, report, now }: ServiceView): Lane[] {
  const observed = untilNow(observations, verdicts.health, now);
  const ofService = [
    healthLane(observed, verdicts.health),
    versionLane(observed, verdicts.serving === 'yes' ? report.versions.served : undefined),
    repairLane(repairs),
  ];
  return [
    ...ofService.filter(({ kind, bands }) => kind === 'health' || bands.length > 0),
    ...episodeLanes(episodes, ownResource(report)?.key, now),
  ];
}

function healthLane(observations: readonly Observation[], current: Health): Lane {
  const bands = mergeSpans(observations, (a, b) => a.health === b.health).map(({ from, to, health }) => ({
    from,
    to,
    label: HEALTH[health].label,
    tone: health === 'unknown' ? undefined : HEALTH[health].tone,
  }));
  return { key: 'health', kind: 'health', title: 'Health', bands, standing: HEALTH[current] };
}

function versionLane(observations: readonly Observation[], current: string | undefined): Lane {
  const bands = mergeSpans(observations, (a, b) => a.served === b.served).flatMap(({ from, to, served }): Band[] =>
    served ? [{ from, to, label: served, tone: 'neutral' }] : [],
  );
  const standing: Standing | undefined = current ? { label: current, tone: 'neutral' } : undefined;
  return { key: 'version', kind: 'version', title: 'Version served', bands, standing };
}

function repairLane(repairs: readonly Repair[]): Lane {
  const bands = repairs.toReversed().flatMap(({ confirmedAt, status, plan }): Band[] => {
    if (confirmedAt === undefined) return [];
    const { label, tone } = REPAIR_STATUS[status];
    return [
      {
        from: confirmedAt,
        to: confirmedAt,
        label: `${label}: ${plan.title}`,
        tone: status === 'succeeded' ? 'accent' : tone,
      },
    ];
  });
  return { key: 'repairs', kind: 'repairs', title: 'Repairs', bands };
}

/** One lane per problem however often it came back: open ones first, then the worst. */
function episodeLanes(episodes: readonly Episode[], ownKey: string | undefined, now: number): Lane[] {
  const bySubject = new Map<string, { latest: Episode; bands: Band[] }>();
  for (const episode of episodes.toSorted((a, b) => a.openedAt - b.openedAt)) {
    const { subject, openedAt, endedAt, severity } = episode;
    const label = `${SEVERITY[severity].label} · ${standingOf(episode, now).label.toLowerCase()}`;
    const band = { from: openedAt, to: endedAt ?? now, label, tone: SEVERITY[severity].tone };
    bySubject.set(subject, { latest: episode, bands: [...(bySubject.get(subject)?.bands ?? []), band] });
  }
  const hasEnded = ({ endedAt }: Episode): number => Number(endedAt !== undefined);
  return [...bySubject.values()]
    .sort(({ latest: a }, { latest: b }) => hasEnded(a) - hasEnded(b) || worstFirst(a, b))
    .map(({ latest, bands }) => ({
      key: latest.subject,
      kind: latest.problem.type,
      title:
        latest.problem.type === 'finding'
          ? latest.problem.title
          : formatPath(endOf(latest.problem.path)) || splitAddress(latest.address).name,
      address: latest.resource === ownKey ? undefined : latest.address,
      bands,
      standing: standingOf(latest, now),
    }));
}

/** A label is cut at its end, which in a long path is the part that matters. */
function endOf(path: Path): Path {
  return path.length > 5 ? ['…', ...path.slice(-4)] : path;
}

function standingOf({ outcome, absorbedAt, provisionalUntil = 0, severity }: Episode, now: number): Standing {
  if (outcome) return OUTCOMES[outcome];
  if (absorbedAt !== undefined) return { label: 'Absorbed', tone: SEVERITY[severity].tone };
  return { label: provisionalUntil > now ? 'Provisional' : 'Open', tone: SEVERITY[severity].tone };
}

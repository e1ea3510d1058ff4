import type { ServiceView } from '../../../../api/views.ts';
import { groupBy } from '../../../../core/collections.ts';
import { worstFirst } from '../../../../core/diff/severity.ts';
import type { Episode, Observation } from '../../../../core/episode/episode.ts';
import { isAwaitingScan } from '../../../../core/episode/seen-at.ts';
import type { Texture } from '../../../components/chart/textures.tsx';
import { splitAddress } from '../../../lib/address.ts';
import { mergeSpans, overlaps, type Span } from '../../../lib/spans.ts';
import { HEALTH, SEVERITY, type Tone } from '../../../lib/status.ts';
import { type Band, isGood, observedIn, phasesOf, spanOf } from './bands.ts';
import { factsOf, type Status, statusOf, titleOf } from './episode-words.ts';
import { type Mark, marksOf } from './marks.ts';

export interface Lane {
  key: string;
  kind: 'health' | 'version' | 'marks' | 'resource' | 'finding' | 'difference';
  title: string;
  /** Both are oldest first. */
  bands: Band[];
  marks?: Mark[];
  /** Where it stands now. */
  status?: Status;
  /** For a resource: how many of its fields have no lane until it is unfolded. */
  foldedCount?: number;
}

const FIELDS_PER_RESOURCE = 6;

const MARK_LANES: Record<string, Mark['kind'][]> = {
  'Changes on the CDN': ['activation', 'rollback', 'deactivation', 'edit'],
  'Items and entries': ['contents'],
  'Changes to state': ['apply', 'refresh'],
  Repairs: ['repair'],
};

/** The service's own lanes, and then each resource with its fields. `unfolded` holds the keys of resources. */
export function lanesOf(view: ServiceView, range: Span, unfolded: ReadonlySet<string>): Lane[] {
  const observed = observedIn(view);
  const inRange = (lane: Lane): Lane => ({ ...lane, bands: lane.bands.filter((band) => overlaps(band, range)) });
  const marks = marksIn(view, range);
  const markLanes = Object.entries(MARK_LANES).map(
    ([title, kinds]): Lane => ({
      key: title,
      kind: 'marks',
      title,
      bands: [],
      marks: marks.filter(({ kind }) => kinds.includes(kind)),
    }),
  );
  const resources = [...groupBy(episodesIn(view, range), ({ resource }) => resource)].flatMap(([key, episodes]) => {
    const problems = [...groupBy(episodes, ({ subject }) => subject)];
    const shown = fieldLanes(unfolded.has(key) ? problems : problems.slice(0, FIELDS_PER_RESOURCE), observed, view);
    const title = splitAddress(episodes[0]?.address ?? key).name;
    const bands = overlay(
      episodes.flatMap((episode) => phasesOf(episode, observed, view)),
      title,
    );
    return [{ key, kind: 'resource' as const, title, bands, foldedCount: problems.length - shown.length }, ...shown];
  });
  return [
    inRange(healthLane(observed, view)),
    ...[inRange(versionLane(observed, view)), ...markLanes].filter(
      (lane) => lane.bands.length > 0 || lane.marks?.length,
    ),
    ...resources,
  ];
}

export function marksIn(view: ServiceView, { from, to }: Span): Mark[] {
  return marksOf(view).filter(({ at }) => at >= from && at <= to);
}

/** Open, then held, then ended; and among those the worst, then the newest. */
export function episodesIn({ episodes, now }: ServiceView, range: Span): Episode[] {
  const rank = ({ endedAt, hold }: Episode): number => (endedAt === undefined ? Number(hold !== undefined) : 2);
  return episodes
    .filter((episode) => overlaps(spanOf(episode, now), range))
    .sort((a, b) => rank(a) - rank(b) || worstFirst(a, b) || b.openedAt - a.openedAt);
}

function plainBand({ from, to }: Span, label: string, tone: Tone, texture: Texture): Band {
  return { from, to, label, tone, phases: [{ from, to, texture }] };
}

function healthLane(observed: readonly Observation[], { verdicts }: ServiceView): Lane {
  // The lane's own hatching shows through there, and is never widened.
  const drawn = observed.filter((observation) => !isAwaitingScan(observation));
  const bands = mergeSpans(drawn, (a, b) => a.health === b.health && a.isReconstructed === b.isReconstructed).map(
    (stretch) => {
      const { label, tone } = HEALTH[stretch.health];
      return plainBand(
        stretch,
        label,
        tone,
        !isGood(stretch) ? 'gap' : stretch.isReconstructed ? 'reconstructed' : 'solid',
      );
    },
  );
  return { key: 'health', kind: 'health', title: 'Health', bands, status: HEALTH[verdicts.health] };
}

function versionLane(observed: readonly Observation[], { verdicts, report }: ServiceView): Lane {
  // A version that a scan went on to see is one band, from its activation.
  const confirmed = observed.map((one, index) =>
    isAwaitingScan(one) && one.served === observed[index + 1]?.served ? { ...one, isReconstructed: undefined } : one,
  );
  const bands = mergeSpans(
    confirmed,
    (a, b) => a.served === b.served && a.isReconstructed === b.isReconstructed,
  ).flatMap((stretch) =>
    stretch.served
      ? plainBand(stretch, stretch.served, 'neutral', stretch.isReconstructed ? 'reconstructed' : 'solid')
      : [],
  );
  const label = verdicts.serving === 'yes' ? report.versions.served : undefined;
  return {
    key: 'version',
    kind: 'version',
    title: 'Version served',
    bands,
    status: label ? { label, tone: 'neutral' } : undefined,
  };
}

/** One lane per problem, however often it came back. */
function fieldLanes(
  problems: readonly [string, Episode[]][],
  observed: readonly Observation[],
  view: ServiceView,
): Lane[] {
  return problems.flatMap(([key, sightings]) => {
    const latest = sightings.sort((a, b) => a.openedAt - b.openedAt).at(-1);
    if (!latest) return [];
    const bands = sightings.map((episode) => ({
      ...spanOf(episode, view.now),
      label: titleOf(episode),
      tone: SEVERITY[episode.severity].tone,
      facts: factsOf(episode, view.now),
      phases: phasesOf(episode, observed, view),
    }));
    return { key, kind: latest.problem.type, title: titleOf(latest, 5), bands, status: statusOf(latest, view.now) };
  });
}

/** When any field of a resource was seen to be wrong, folded fields included. */
function overlay(phases: Band['phases'], title: string): Band[] {
  const seen = phases.filter(({ texture }) => texture !== 'gap').sort((a, b) => a.from - b.from);
  return mergeSpans(seen, () => true).map((span) =>
    plainBand(span, `Something was open in ${title}`, 'neutral', 'solid'),
  );
}

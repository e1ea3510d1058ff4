import type { ReactNode } from 'react';
import type { FleetRow } from '../../api/views.ts';
import { HEALTHS } from '../../core/diff/verdict.ts';
import type { Observation } from '../../core/episode/episode.ts';
import { termInSentence } from '../../core/text/terms.ts';
import { DAY } from '../../core/time/clock.ts';
import { mergeSpans, placeSpans, untilNow } from '../lib/spans.ts';
import { HEALTH } from '../lib/status.ts';

const TRACK = { width: 160, leastWidth: 5, rankOf: ({ health }: Observation) => HEALTHS.indexOf(health) };
/** Height says the same as colour, for those who cannot tell the colours apart. */
const HEIGHTS = { down: 16, drifted: 11, flagged: 8, unknown: 4, 'in-sync': 4 };

export function HealthStrip({ row, now }: { row: FleetRow; now: number }): ReactNode {
  const spans = mergeSpans(
    untilNow(withShared(row), row.verdicts.health, now),
    (a, b) => a.health === b.health && a.isReconstructed === b.isReconstructed,
  );
  const seen = new Set(
    spans.map(
      ({ health, isReconstructed }) =>
        HEALTH[health].label.toLowerCase() + (isReconstructed ? ` (${termInSentence('reconstructed')})` : ''),
    ),
  );
  return (
    <svg
      role="img"
      aria-label={`Last 24 hours: ${[...seen].join(', ') || 'no reads'}`}
      viewBox={`0 0 ${TRACK.width} 16`}
      preserveAspectRatio="none"
      className="h-4 w-full"
    >
      <line x2={TRACK.width} y1={14} y2={14} strokeWidth={4} strokeDasharray="1 2" className="stroke-line-strong" />
      {placeSpans(spans, { from: now - DAY, to: now }, TRACK)
        .filter(({ span }) => span.health !== 'unknown')
        .map(({ span: { from, health, isReconstructed }, x, width }) => (
          <rect
            key={`${from} ${health}`}
            data-tone={HEALTH[health].tone}
            x={x}
            y={16 - HEIGHTS[health]}
            width={width}
            height={HEIGHTS[health]}
            rx={1}
            opacity={isReconstructed ? 0.45 : 1}
            className="fill-tone-fill"
          />
        ))}
    </svg>
  );
}

/** Its own reads were good, but it has not been well since something that belongs to it went wrong. */
function withShared({ observations, shared, verdicts: { health } }: FleetRow): Observation[] {
  const since = shared?.worst.change?.firstSeenAt ?? shared?.worst.lastGoodAt;
  if (since === undefined) return observations;
  return observations.flatMap((one) => {
    if (one.health !== 'in-sync' || one.to < since) return one;
    const after = { ...one, from: Math.max(one.from, since), health };
    return one.from < since ? [{ ...one, to: since }, after] : after;
  });
}

import { useNavigate, useSearch } from '@tanstack/react-router';
import type { RangeQuery } from '../../api/requests.ts';
import { HOUR, SECOND } from '../../core/time/clock.ts';
import { serverNow } from './server-clock.ts';
import type { Span } from './spans.ts';

export const DEFAULT_HOURS = 24;
const SHORTEST_ZOOM = 10 * SECOND;

export const MOST_HOURS = 24 * 400;
export const PRESET_HOURS = [1, 6, DEFAULT_HOURS, 24 * 7, 24 * 30, 24 * 90, MOST_HOURS];

interface RangeControls {
  choose(hours: number): void;
  /** Each zoom is a step in the browser's history, so Back undoes it. */
  zoom(span: Span): void;
  resetZoom(): void;
}

/** What the timelines show: the last `hours`, or `from` and `to` when zoomed. It lives in the URL. */
export function useRange(): [range: RangeQuery, controls: RangeControls] {
  const { hours, from, to, at } = useSearch({
    strict: false,
    // Otherwise every letter typed in a search would draw the chart again.
    select: ({ hours, from, to, at }) => ({ hours, from, to, at }),
    structuralSharing: true,
  });
  const navigate = useNavigate();
  const show = (range: Partial<RangeQuery>, replace = false): void =>
    void navigate({
      to: '.',
      search: (search) => ({ ...search, from: undefined, to: undefined, ...range }),
      replace,
      resetScroll: false,
    });
  const fallback = hoursToReach(at);
  const isZoomed = from !== undefined && from < Math.min(to ?? Number.POSITIVE_INFINITY, serverNow());
  return [
    { hours: hours ?? fallback, ...(isZoomed && { from, to }) },
    {
      choose: (chosen) =>
        show({ hours: chosen === DEFAULT_HOURS && chosen === fallback ? undefined : chosen }, !isZoomed),
      zoom: (span) => show({ from: Math.max(0, Math.min(span.from, span.to - SHORTEST_ZOOM)), to: span.to }),
      resetZoom: () => show({}),
    },
  ];
}

/** A link to a moment names no range, and the timeline should still show that moment. */
function hoursToReach(at: number | undefined): number {
  const needed = Math.max(DEFAULT_HOURS, at === undefined ? 0 : (serverNow() - at) / HOUR);
  return PRESET_HOURS.find((hours) => hours >= needed) ?? MOST_HOURS;
}

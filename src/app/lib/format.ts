import { DAY, HOUR, MINUTE, SECOND } from '../../core/clock.ts';
import { MEGABYTE } from '../../core/limits.ts';
import { count } from '../../core/words.ts';

export function formatDuration(ms: number): string {
  if (ms < MINUTE) return `${Math.floor(ms / SECOND)} s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min`;
  if (ms >= 2 * DAY) return `${Math.floor(ms / DAY)} days`;
  const hours = Math.floor(ms / HOUR);
  const minutes = Math.floor((ms % HOUR) / MINUTE);
  return hours < 6 && minutes > 0 ? `${hours} h ${minutes} min` : `${hours} h`;
}

export function formatStopwatch(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / SECOND));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function formatAge(ms: number): string {
  return ms < 2 * SECOND ? 'just now' : `${formatDuration(ms)} ago`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return count(bytes, 'byte');
  if (bytes < MEGABYTE) return `${Math.round(bytes / 1024)} kB`;
  // Rounded up, so that a file just over a limit does not seem to be within it.
  return `${Math.ceil((10 * bytes) / MEGABYTE) / 10} MB`;
}

const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DATE = { month: 'short', day: 'numeric' } as const;

function formatter(options: Intl.DateTimeFormatOptions): (instant: number) => string {
  return new Intl.DateTimeFormat(undefined, options).format;
}

export const formatClock = formatter(CLOCK);
export const formatDate = formatter(DATE);
export const formatMoment = formatter({ ...DATE, ...CLOCK });
/** With seconds and the zone, for lining up with logs. */
export const formatExactly = formatter({
  ...DATE,
  ...CLOCK,
  year: 'numeric',
  second: '2-digit',
  timeZoneName: 'short',
});

export function formatInterval(from: number, to: number): string {
  return `${formatMoment(from)} – ${formatDate(from) === formatDate(to) ? formatClock(to) : formatMoment(to)}`;
}

import { unique } from '../../core/collections.ts';
import { MEGABYTE } from '../../core/limits.ts';
import { count } from '../../core/text/words.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time/clock.ts';
import { usePreferences } from './preferences.ts';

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
const SECONDS = { ...CLOCK, second: '2-digit' } as const;
const DATE = { month: 'short', day: 'numeric' } as const;

type Format = (instant: number) => string;

function isUtc(): boolean {
  return usePreferences.getState().timeZone === 'utc';
}

/** Writes in the chosen zone. `useTimeZone` renders a part of the page again when that changes. */
function formatter(options: Intl.DateTimeFormatOptions): Format {
  const local = new Intl.DateTimeFormat(undefined, options);
  const utc = new Intl.DateTimeFormat(undefined, { ...options, timeZone: 'UTC' });
  return (instant) => (isUtc() ? utc : local).format(instant);
}

/** A time with no zone is taken for local time, so UTC is always named. */
function zoned(format: Format): Format {
  return (instant) => (isUtc() ? `${format(instant)} UTC` : format(instant));
}

const year = formatter({ year: 'numeric' });
const weekday = formatter({ weekday: 'long' });
const day = formatter({ ...DATE, year: 'numeric' });

/** Gives the year only when it is not this one. */
function dated(options: Intl.DateTimeFormatOptions): Format {
  const [short, long] = [formatter(options), formatter({ ...options, year: 'numeric' })];
  return (instant) => (year(instant) === year(Date.now()) ? short : long)(instant);
}

const moment = dated({ ...DATE, ...CLOCK });
const second = dated({ ...DATE, ...SECONDS });
const secondInZone = dated({ ...DATE, ...SECONDS, timeZoneName: 'short' });
const clockWithSeconds = zoned(formatter(SECONDS));

export const formatTick = formatter(CLOCK);
export const formatClock = zoned(formatTick);
export const formatDate = dated(DATE);
export const formatMoment = zoned(moment);
/** Names the zone in the hour that comes twice when summer time ends. */
export const formatSecond = zoned((instant) =>
  (instantsAt(instant + zoneOffset(instant)).length > 1 ? secondInZone : second)(instant),
);
/** With seconds and the zone, for lining up with logs. */
export const formatExactly = formatter({
  ...DATE,
  ...CLOCK,
  year: 'numeric',
  second: '2-digit',
  timeZoneName: 'short',
});

/** Heads a day's entries in a list. */
export function formatDay(instant: number, now: number): string {
  const dayNumber = (at: number): number => Math.floor((at + zoneOffset(at)) / DAY);
  const name = ['Today', 'Yesterday'][dayNumber(now) - dayNumber(instant)] ?? weekday(instant);
  return `${name}, ${formatDate(instant)}`;
}

export function formatInterval(from: number, to: number): string {
  if (to - from < 5 * MINUTE) return `${second(from)} – ${clockWithSeconds(to)}`;
  return `${moment(from)} – ${day(from) === day(to) ? formatClock(to) : formatMoment(to)}`;
}

/** As the server writes one: in ISO form, or as "2026-03-01 10:00 UTC". */
const INSTANT = /(\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:\.\d+)?Z| \d\d:\d\d UTC))/;

/** The words of a text, and the instants between them. */
export function splitAtInstants(text: string): (string | number)[] {
  const parse = (written: string): number => Date.parse(written.replace(' UTC', 'Z').replace(' ', 'T'));
  return text.split(INSTANT).map((part, index) => (index % 2 === 1 && parse(part)) || part);
}

/** How far the chosen zone's clocks are ahead of UTC at an instant. */
export function zoneOffset(instant: number): number {
  return isUtc() ? 0 : -new Date(instant).getTimezoneOffset() * MINUTE;
}

/** When the chosen zone's clocks show `wall`, a time written as if in UTC: once, twice or never. Oldest first. */
export function instantsAt(wall: number): number[] {
  const candidates = unique([wall - zoneOffset(wall - DAY), wall - zoneOffset(wall + DAY)]);
  return candidates.filter((instant) => instant + zoneOffset(instant) === wall);
}

/** As a `datetime-local` input holds it. */
export function toDateTimeField(instant: number): string {
  return new Date(instant + zoneOffset(instant)).toISOString().slice(0, 19);
}

export function fromDateTimeField(text: string): number {
  return Date.parse(isUtc() ? `${text}Z` : text);
}

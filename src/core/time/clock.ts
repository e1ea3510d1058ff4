/** Time is always passed in, so that tests and the demo can move it. Instants are epoch milliseconds. */
export interface Clock {
  now(): number;
  /** Resolves early when `signal` aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
  /** For a clock that can be wrong: the earliest and the latest that it may be. */
  bounds?(): Range;
  /** For a clock that can be wrong: resolves once it is known whether a jump was real. */
  settled?(): Promise<void>;
}

export interface Range {
  from: number;
  to: number;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** It is at least this late. Whatever is ended or deleted for its age goes by this. */
export function earliest(clock: Clock): number {
  return clock.bounds?.().from ?? clock.now();
}

/** It may be this late. Whatever is refused or distrusted for its age, and can be trusted again, goes by this. */
export function latest(clock: Clock): number {
  return clock.bounds?.().to ?? clock.now();
}

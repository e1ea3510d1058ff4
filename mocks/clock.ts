/** The only source of time for a simulator, so that tests and the demo decide how it passes. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  sleep(ms: number): Promise<void>;
}

export interface ManualClock extends Clock {
  advance(ms: number): void;
}

/** A clock that moves only when told to. Sleeping moves it at once. */
export function createManualClock(start = Date.parse('2026-03-02T09:00:00Z')): ManualClock {
  let time = start;
  const advance = (ms: number): void => {
    time += ms;
  };
  return { now: () => time, sleep: async (ms) => advance(ms), advance };
}

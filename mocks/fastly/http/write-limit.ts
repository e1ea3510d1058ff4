const HOUR = 3_600_000;

export interface Allowance {
  readonly isAllowed: boolean;
  readonly headers: Readonly<Record<string, string>>;
}

/** Counts writes per user and clock hour. Each call of the result spends one. */
export function createWriteLimit(perHour: number): (userId: string, now: number) => Allowance {
  const windows = new Map<string, { readonly resetAt: number; readonly used: number }>();

  return (userId, now) => {
    const resetAt = (Math.floor(now / HOUR) + 1) * HOUR;
    const window = windows.get(userId);
    const used = window?.resetAt === resetAt ? window.used + 1 : 1;
    windows.set(userId, { resetAt, used });
    return {
      isAllowed: used <= perHour,
      headers: {
        'fastly-ratelimit-remaining': String(Math.max(0, perHour - used)),
        'fastly-ratelimit-reset': String(resetAt / 1000),
      },
    };
  };
}

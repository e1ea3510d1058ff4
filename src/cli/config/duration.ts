import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time/clock.ts';

const UNITS: Readonly<Record<string, number>> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

function duration(pattern: RegExp, error: string): z.ZodType<number, string> {
  return z
    .string(error)
    .regex(pattern, error)
    .transform((written) => Number.parseInt(written, 10) * (UNITS[written.slice(-1)] ?? SECOND));
}

export const Duration = duration(/^[1-9]\d{0,2} ?[smh]$/, 'must be a duration with its unit, such as 30s, 5m or 1h');

export const Age = duration(/^[1-9]\d{0,2} ?[mhd]$/, 'must be a duration with its unit, such as 90m, 30h or 8d');

/** Days alone, so that `6m` meant as months cannot wipe the history. */
export const Days = duration(/^[1-9]\d{0,4} ?d$/, 'must be a number of days, such as 90d');

import { z } from 'zod';

/** Worst first. `critical` means not serving, or about to stop; `high` means that traffic or protection changed. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;

export const Severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof Severity>;

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor);
}

export function worstFirst(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

import { z } from 'zod';
import { CodeLocation } from '../code/code.ts';
import { Severity } from '../diff/severity.ts';
import { Path } from '../value/value.ts';

/** What a plan would break if applied. No secret value is ever in its words. */
export const Hazard = z.object({
  rule: z.string(),
  severity: Severity,
  address: z.string(),
  /** What it is about within its resource. Empty for the resource as a whole. */
  path: Path,
  /** A few words for a list. */
  title: z.string(),
  /** What would happen, and the consequence. */
  message: z.string(),
  /** What to do instead, complete without `order`. */
  advice: z.string(),
  /** Where it takes several applies or other steps: each, in the order that works. */
  order: z.array(z.string()).optional(),
  /** Where the plan's own code has it. */
  location: CodeLocation.optional(),
});
export type Hazard = z.infer<typeof Hazard>;

/** A check that applies to the plan and could not be made. */
export const Skipped = z.object({
  check: z.string(),
  reason: z.string(),
  /** Without this check the plan is not fully judged, and does not pass. */
  blocking: z.boolean().optional(),
  /** What to do about one that is blocking. */
  advice: z.string().optional(),
});
export type Skipped = z.infer<typeof Skipped>;

export const CHECK_IT = 'Check this change yourself.';

export function blocker(check: string, reason: string, advice: string): Skipped {
  return { check, reason, blocking: true, advice };
}

/** For a CDN that was asked with credentials, and did not answer in full. */
export function failedRead(check: string, reason: string): Skipped {
  return blocker(check, reason, 'Review the plan again once the CDN can be read.');
}

/** A hazard, before it is given the address of the change that brings it. */
export type UnplacedHazard = Omit<Hazard, 'address'>;

/** What a rule finds: a hazard, or that it could not tell. */
export type RuleResult = Hazard | Skipped;

export function isHazard<H extends UnplacedHazard>(result: H | Skipped): result is H {
  return 'rule' in result;
}

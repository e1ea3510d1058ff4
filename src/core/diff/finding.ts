import { z } from 'zod';
import { Path } from '../value/value.ts';
import { Severity } from './severity.ts';

/** Something wrong in CDN terms, whether or not state agrees. */
export const Finding = z.object({
  rule: z.string(),
  severity: Severity,
  /** What it is about within its resource. Empty for the resource as a whole. */
  path: Path,
  /** The places whose values make it so, in its own resource unless they name one. Left out, all of `path`. */
  covers: z.array(z.object({ path: Path, resource: z.string().optional() })).optional(),
  /** A few words for a list. */
  title: z.string(),
  /** What is wrong, and the consequence. */
  message: z.string(),
  /** When it happened and who did it, where the CDN says. */
  since: z.number().optional(),
  by: z.string().optional(),
  /** It is inferred from history, so a person may know better and accept it. */
  acceptable: z.boolean().optional(),
  /** Where it has been so for as long as Driftline has looked, it is someone's choice, and only `info`. */
  mayBeChoice: z.boolean().optional(),
  /** As a choice it is too usual to mention. */
  isHiddenAsChoice: z.boolean().optional(),
  /** It warns of an outage that has not begun. Even when it is critical, its service is not down. */
  isStillServing: z.boolean().optional(),
  /** Time alone makes it worse, as when a certificate expires. It pages even if an upgrade brought it to light. */
  hasDeadline: z.boolean().optional(),
  /** Names its cause, where that may be other services' too. A CDN's findings with one cause are one alert. */
  commonCause: z.string().optional(),
});
export type Finding = z.infer<typeof Finding>;

export function isOutageFinding({ severity, isStillServing }: Finding): boolean {
  return severity === 'critical' && !isStillServing;
}

export const RESOURCE_MISSING = 'resource-missing';

/** Raised with the status `missing`, so that a deleted resource has an episode like any other problem. */
export function missingFinding(noun: string, severity: Severity, explanation: string): Finding {
  const title = `The ${noun} is missing`;
  return {
    rule: RESOURCE_MISSING,
    severity,
    path: [],
    title,
    message: `The ${noun} is in state, but ${explanation}`,
  };
}

// A workspace that does not block.

import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, type Path, textAt } from '../../../core/value/value.ts';
import { WORKSPACE } from './fields.ts';

export const [WAF_LOGS_ONLY, WAF_OFF] = ['fastly/waf-logs-only', 'fastly/waf-off'];

/** `subject` starts the message, such as `This workspace`. */
export function modeFindings(mode: string | undefined, subject: string, path: Path): Finding[] {
  if (mode !== 'log' && mode !== 'off') return [];
  const [rule, title, state] =
    mode === 'log'
      ? [WAF_LOGS_ONLY, 'The WAF only logs', 'is in logging mode: it records attacks and blocks none']
      : [WAF_OFF, 'The WAF is off', 'is switched off: it neither records nor blocks attacks'];
  const message = `${subject} ${state}. Set its mode to block, or accept this if it is meant.`;
  return [{ rule, severity: 'high', path, title, message, mayBeChoice: true, acceptable: true }];
}

/** Where state has another mode, the difference says so already. */
export function compareWorkspace(
  resource: Resource,
  live: Group,
  mask: Mask,
): ResourceComparison & { findings: Finding[] } {
  const comparison = compareResource(WORKSPACE, resource, live, mask);
  const path = ['mode'];
  const isTold =
    comparison.differences.some((one) => one.path[0] === 'mode') ||
    resource.ignores.some((ignore) => isUnder(path, ignore.path));
  return { ...comparison, findings: isTold ? [] : modeFindings(textAt(live, 'mode'), 'This workspace', path) };
}

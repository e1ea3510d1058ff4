// A WAF policy that lets every request through.

import type { Finding } from '../../../core/diff/finding.ts';
import type { Path } from '../../../core/value/value.ts';
import { type ArmId, titleOf } from '../ids.ts';

export const NOT_BLOCKING = 'azure/waf-not-blocking';

export function isDetection(mode: unknown): boolean {
  return typeof mode === 'string' && mode.toLowerCase() === 'detection';
}

export function onlyLogs(waf: ArmId, path: Path): Finding {
  const message = `The ${titleOf(waf)} is in Detection mode, so it blocks no request.`;
  return {
    rule: NOT_BLOCKING,
    severity: 'high',
    path,
    title: `The ${titleOf(waf)} only logs`,
    message,
    mayBeChoice: true,
  };
}

export function switchedOff(waf: ArmId, path: Path): Finding {
  const message = `The ${titleOf(waf)} is disabled, so no request is filtered.`;
  return { ...onlyLogs(waf, path), title: `The ${titleOf(waf)} is switched off`, message };
}

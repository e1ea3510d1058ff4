import type { Finding } from '../../../core/diff/finding.ts';
import { type Group, textAt, valueAt } from '../../../core/value/value.ts';
import type { Zone } from './api.ts';
import { sentUnquoted } from './txt.ts';

/** A zone is `PENDING` for a moment after each edit, and is served meanwhile. */
const SERVED = ['ACTIVE', 'PENDING'];
const NEVER_SERVED = ['NEW', 'PENDING_APPROVAL'];

export function zoneFindings({ activationState }: Zone): Finding[] {
  if (SERVED.includes(activationState.toUpperCase())) return [];
  return [
    {
      rule: 'akamai/zone-not-served',
      severity: 'high',
      path: [],
      title: 'The zone is not served',
      message: `Akamai has the zone as ${activationState} and not ACTIVE, so its name servers may answer with old records, or with none. Control Center has the cause.`,
      mayBeChoice: NEVER_SERVED.includes(activationState),
    },
  ];
}

export const TEXT_BROKEN: Finding = {
  rule: 'akamai/txt-record-broken',
  severity: 'medium',
  path: ['target'],
  title: 'The TXT record lost part of its text',
  message:
    'The code gives the text without quotes, so it was split at its spaces or cut at a semicolon. No plan shows that. Put the text in escaped quotes, and replace the record with an apply.',
  acceptable: true,
};

/** Live is just what an apply made of state's text, so nobody changed it, and yet it is not what the code means. */
export function isTextBroken(state: Group, live: Group): boolean {
  const [meant, served] = [textAt(state, 'target'), textAt(live, 'target')];
  if (!valueAt(state, 'is_unquoted') || meant === undefined || served === undefined || meant === served) return false;
  const [lines, answers] = [meant.split('\n'), new Set(served.split('\n'))];
  return lines.length === answers.size && lines.every((line) => answers.has(line) || answers.has(sentUnquoted(line)));
}

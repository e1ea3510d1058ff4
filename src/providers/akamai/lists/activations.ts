// A list's activation in state, and what its status on a network means.

import { unique } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { set, text } from '../../../core/value/fields.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import type { ResourceKind } from '../../kit/kinds.ts';
import { inWords, type Network, networkNamed } from '../ids.ts';

interface Attributes {
  list: string;
  contacts: string;
  /** Those that describe the request, besides `contacts`. */
  request: string[];
  version: string;
}

/** Its id in state is that of one request, so it is known by its list and its network. */
export function activationRow({ list, contacts, request, version }: Attributes): Omit<ResourceKind, 'noun' | 'types'> {
  return {
    fields: { status: text({ uncompared: true, computed: 'always' }), [contacts]: set({ uncompared: true }) },
    id: (attribute) => attribute(list) && `${attribute(list)}:${networkNamed(attribute('network'))}`,
    service: ({ id }) => id.split(':')[0],
    notLive: [
      { attributes: [list, 'network'], reason: 'It says which activation this is.' },
      { attributes: [contacts, ...request], reason: 'It describes one request to activate.' },
      {
        attributes: ['status', version],
        reason: 'The provider does not keep it current. What Akamai says of that network is a finding instead.',
      },
    ],
  };
}

export function asksForActive({ fields }: Resource): boolean {
  return !/INACTIVE|DEACTIVAT/.test(textAt(fields, 'status') ?? '');
}

const OFF = {
  rule: 'akamai/list-not-active',
  title: 'The list is not active',
  message: 'Akamai does not have the list active, so a rule that uses it matches nothing',
};

const WRONG = new Map([
  [
    'MODIFIED',
    {
      rule: 'akamai/list-not-activated',
      title: 'Edited and not activated',
      message: 'The list was edited after its last activation. Whoever activates it next puts that edit in force',
    },
  ],
  [
    'FAILED',
    {
      rule: 'akamai/list-activation-failed',
      title: 'The activation failed',
      message: 'The last activation of the list failed, so its latest entries are not in force',
    },
  ],
  ...['INACTIVE', 'DEACTIVATED', 'PENDING_DEACTIVATION'].map((status) => [status, OFF] as const),
]);

export const RULES = unique([...WRONG.values()].map(({ rule }) => rule));

export function isKnown(status: string | undefined): status is string {
  return status === 'ACTIVE' || status === 'PENDING_ACTIVATION' || WRONG.has(status ?? '');
}

export function isUnderWay(status: string | undefined): boolean {
  return status?.startsWith('PENDING') ?? false;
}

/** `isAsked`: a state has its activation there. Without that, a list that is off may be unused, and an edit may be meant to wait. */
export function findingsOn(network: Network, status: string | undefined, isAsked: boolean): Finding[] {
  const wrong = WRONG.get(status ?? '');
  if (!wrong) return [];
  const severity = network === 'STAGING' ? 'info' : status === 'MODIFIED' ? 'medium' : 'high';
  const on = ` on ${inWords(network)}`;
  const { rule, title, message } = wrong;
  return [{ rule, severity, path: [], title: title + on, message: `${message}${on}.`, mayBeChoice: !isAsked }];
}

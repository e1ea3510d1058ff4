// How the WAF's objects are written, rules aside. Fastly keeps the fields that a body leaves out.

import { unique } from '../../../core/collections.ts';
import { isObject, type JsonObject } from '../../../core/value/json.ts';
import type { PlainWrite } from '../../kit/write/versionless/plain.ts';
import { type Integration, THRESHOLD, WORKSPACE } from './fields.ts';

/** By top-level fields, since the rest of a path is a list's entry or a condition's key. */
export const summary: PlainWrite['summary'] = ({ place, changes }) => {
  const fields = unique(changes.map(({ path: [field = ''] }) => field.replaceAll('_', ' ')));
  return `Set the ${new Intl.ListFormat('en-GB').format(fields)} of ${place.label}`;
};

function patch(fields: string[], consequences?: PlainWrite['consequences']): PlainWrite {
  return { method: 'PATCH', fields, body: (json) => ({ json }), consequences, summary };
}

/** For changes to any field but those that no request's fate depends on. */
function warning(text: string, ...harmless: string[]): PlainWrite['consequences'] {
  return ({ path: [field = ''] }) => (harmless.includes(field) ? {} : { warning: text });
}

export const WRITE_WORKSPACE: PlainWrite = {
  ...patch(Object.keys(WORKSPACE), ({ path: [field], from, to }) => {
    if (field === 'mode' && to === 'block')
      return {
        warning:
          'The WAF starts blocking requests at once, on every service that uses this workspace. If it was stopped because it blocked customers, they are blocked again.',
      };
    if (field === 'mode' && from === 'block')
      return { warning: 'The WAF stops blocking at once, on every service that uses this workspace.' };
    return field === 'attack_signal_thresholds' || field === 'client_ip_headers'
      ? { warning: 'This decides which clients the WAF flags, so it may start blocking some at once.' }
      : {};
  }),
  // The rule or list that made someone stop the blocking may be what the same repair puts right.
  goesLast: ({ path: [field], to }) => field === 'mode' && to === 'block',
  body: ({ attack_signal_thresholds: thresholds, ...json }) => ({
    json: { ...json, ...(isObject(thresholds) && { attack_signal_thresholds: withoutNulls(thresholds) }) },
  }),
};

export const WRITE_LIST = patch(
  ['description', 'entries'],
  warning('The rules that use this list follow it at once, so they may start blocking requests.', 'description'),
);

export const WRITE_SIGNAL = patch(['description']);

export const WRITE_THRESHOLD = patch(
  Object.keys(THRESHOLD),
  warning(
    'The threshold takes effect at once. If its action is to block, it starts blocking the clients that pass it.',
    'name',
    'dont_notify',
  ),
);

/** Fastly's own client always sends both. */
function bothOf(first: string, second: string): PlainWrite['body'] {
  return (changed, live) => ({ json: { [first]: live[first], [second]: live[second], ...changed } });
}

export const WRITE_REDACTION: PlainWrite = { ...patch(['field', 'type']), body: bothOf('field', 'type') };

export const WRITE_VIRTUAL_PATCH: PlainWrite = {
  ...patch(
    ['enabled', 'action'],
    warning('While the patch is on and its action is to block, it blocks the requests that it matches, at once.'),
  ),
  body: bothOf('enabled', 'mode'),
};

/** The API takes no new description. */
export function writeAlert({ config: fields }: Integration): PlainWrite {
  return {
    ...patch(Object.keys(fields)),
    body: (changed, { config, events }) => ({
      json: { config: { ...(isObject(config) && config), ...changed }, events },
    }),
  };
}

function withoutNulls(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

import { block, bool, type FieldTable, int, prose, secret, set, text } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { bareId } from '../ids.ts';
import { plainName, type RecordSet, type Zone } from './api.ts';
import { liveTarget } from './rdata.ts';

const upper = (word: string): string => word.toUpperCase();

const TSIG_KEY = block(
  { name: text({ canonical: plainName }), algorithm: text({ canonical: plainName }), secret: secret() },
  { api: 'tsigKey', severity: 'high' },
);

export const ZONE: FieldTable = {
  zone: text({ uncompared: true, canonical: plainName }),
  type: text({ canonical: upper, severity: 'high' }),
  contract: text({ api: 'contractId', canonical: bareId }),
  comment: prose(),
  end_customer_id: text({ api: 'endCustomerId' }),
  masters: set({ severity: 'high' }),
  target: text({ canonical: plainName, severity: 'high' }),
  sign_and_serve: bool({ api: 'signAndServe', severity: 'high' }),
  sign_and_serve_algorithm: text({ api: 'signAndServeAlgorithm', severity: 'high' }),
  tsig_key: TSIG_KEY,
  outbound_zone_transfer: block(
    { enabled: bool(), acl: set({ api: 'ACL' }), notify_targets: set({ api: 'notifyTargets' }), tsig_key: TSIG_KEY },
    { api: 'outboundZoneTransfer', severity: 'high' },
  ),
};

export const RECORD: FieldTable = {
  name: text({ uncompared: true, canonical: plainName }),
  recordtype: text({ uncompared: true, canonical: upper }),
  ttl: int(),
  target: text({ pulumi: 'targets', severity: 'high' }),
  is_unquoted: bool({ uncompared: true }),
};

/** The API leaves out what is not set. */
export function zoneValues(zone: Zone): JsonObject {
  return withBlanks(ZONE, zone);
}

function withBlanks(table: FieldTable, answer: object): JsonObject {
  const given = new Map(Object.entries(answer));
  return Object.fromEntries(
    Object.entries(table).map(([name, field]) => {
      const value = given.get(field.api ?? name) ?? null;
      return [field.api ?? name, field.type === 'block' && value ? withBlanks(field.fields, value) : value];
    }),
  );
}

export function recordValues({ name, type, ttl, rdata }: RecordSet): JsonObject {
  return { name, recordtype: type, ttl, target: liveTarget(upper(type), rdata) };
}

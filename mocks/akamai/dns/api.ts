import { z } from 'zod';
import type { Call } from '../http/call.ts';
import type { SimulatedApi } from '../http/router.ts';
import { parse } from '../input.ts';
import { dnsError, type RecordSet, type Zones } from './zones.ts';

const RECORD = '/zones/:zone/names/:name/types/:type';

const recordInput = z.strictObject({
  name: z.string(),
  type: z.string(),
  ttl: z.int().nonnegative(),
  rdata: z.array(z.string().min(1)).min(1),
});

export function dnsApi(zones: Zones): SimulatedApi {
  function write(call: Call): RecordSet {
    const [zone, name, type] = addressOf(call);
    const record = parse(recordInput, call.input);
    if (record.name !== name || record.type !== type)
      throw dnsError(400, 'invalidOperation', 'The body names another record set than the path.');
    zones.setRecord(zone, record);
    return zones.record(zone, name, type);
  }

  return {
    prefix: '/config-dns/v2',
    routes: {
      'GET /zones': (call) => {
        const { items, metadata } = pageOf(call, zones.all());
        return { metadata, zones: items };
      },
      'GET /zones/:zone': (call) => zones.zone(addressOf(call)[0]),
      'GET /zones/:zone/recordsets': (call) => {
        const [zone] = addressOf(call);
        const { items, metadata } = pageOf(call, zones.records(zone));
        return { metadata: { ...metadata, zone, types: [] }, recordsets: items };
      },
      [`GET ${RECORD}`]: (call) => zones.record(...addressOf(call)),
      [`POST ${RECORD}`]: (call) => {
        if (zones.find(...addressOf(call))) throw dnsError(409, 'conflict', 'The record set exists already.');
        const record = write(call);
        call.reply.status = 201;
        return record;
      },
      [`PUT ${RECORD}`]: (call) => zones.record(...addressOf(call)) && write(call),
      [`DELETE ${RECORD}`]: (call) => {
        zones.deleteRecord(...addressOf(call));
        call.reply.status = 204;
        return {};
      },
    },
  };
}

function addressOf({ params: { zone = '', name = '', type = '' } }: Call): [string, string, string] {
  return [decodeURIComponent(zone), decodeURIComponent(name), type];
}

function pageOf<T>({ url: { searchParams } }: Call, all: T[]): { items: T[]; metadata: object } {
  const [page, pageSize] = [Number(searchParams.get('page') ?? 1), Number(searchParams.get('pageSize') ?? 25)];
  const items = searchParams.get('showAll') === 'true' ? all : all.slice((page - 1) * pageSize, page * pageSize);
  return { items, metadata: { page, pageSize, totalElements: all.length } };
}

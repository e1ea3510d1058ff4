// How the resources that have no versions are read.

import { compareResource } from '../../../core/diff/compare-resource.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import { type LiveObject, objectAt, type PlainResource } from '../../kit/read/plain.ts';
import { AkamaiClient, onlyItem, queryOf } from '../api/client.ts';
import { CpCode, EdgeHostname, itemsOf } from '../api/schemas.ts';
import * as tables from '../fields/tables.ts';
import { NO_HOSTNAMES } from '../findings/index.ts';
import { networkOf, refOf } from '../kinds/index.ts';
import { readBucket } from './bucket-reader.ts';

/** For what a contract has, and properties only use. */
const OF_CONTRACT = { query: (resource: Resource) => queryOf(refOf(resource)), outlivesService: true };

export const EDGE_HOSTNAME = objectAt({
  ...OF_CONTRACT,
  path: ({ id }) => ['edgehostnames', id],
  schema: itemsOf('edgeHostnames', EdgeHostname, 1),
  values: (items, { id }) => {
    const live = onlyItem(items, id);
    return { ...live, useCases: tables.useCases(live.useCases) ?? null, ttl: undefined };
  },
  describe: (fields) => ({ name: textAt(fields, 'edge_hostname') }),
});

export const CP_CODE = objectAt({
  ...OF_CONTRACT,
  path: ({ id }) => ['cpcodes', id],
  schema: itemsOf('cpcodes', CpCode, 1),
  values: (items, { id, fields }) => {
    const { cpcodeName, productIds } = onlyItem(items, id);
    // A CP code can have several products, of which state records one.
    return {
      cpcodeName,
      product_id: productIds?.find((one) => one === textAt(fields, 'product_id')) ?? productIds?.[0],
    };
  },
});

export const HOSTNAME_BUCKET: PlainResource = {
  // Its hostnames go live by themselves, and show nowhere else.
  isReadEveryScan: true,
  async read(bucket, { http }): Promise<LiveObject> {
    const ref = { id: refOf(bucket).id };
    const { unknownSettings, ...values } = await readBucket(new AkamaiClient(http), ref, networkOf(bucket));
    return { values, notCompared: unknownSettings };
  },
  compare(resource, live, mask): Partial<ResourceReport> {
    const isEmptied =
      resource.id.endsWith(':PRODUCTION') &&
      keysAt(resource.fields, 'hostnames').length > 0 &&
      keysAt(live, 'hostnames').length === 0;
    return {
      ...compareResource(tables.HOSTNAME_BUCKET, resource, live, mask),
      findings: isEmptied ? [NO_HOSTNAMES] : [],
    };
  },
};

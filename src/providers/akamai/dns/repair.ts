// A record is written whole at its own name. One that is not there reads as empty, so the same guarded write that
// changes a record also makes it again, and deletes it to undo that.

import { groupBy, once } from '../../../core/collections.ts';
import { withAhead } from '../../../core/diff/ahead.ts';
import { RESOURCE_MISSING } from '../../../core/diff/finding.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { group, readableText, valueAt } from '../../../core/value/value.ts';
import type { Payload } from '../../../http/gateway.ts';
import type { Repairable, RepairDriver, Restorable, Restore } from '../../kit/repair/driver.ts';
import { changedFields } from '../../kit/write/versionless/apply-changes.ts';
import { AT_ONCE, stepsFor } from '../../kit/write/versionless/steps.ts';
import type { Edit, Place, Target, Targets } from '../../kit/write/versionless/target.ts';
import { ANSWERS, findRecord, recordAt, recordPath } from './api.ts';
import { RECORD, recordValues } from './fields.ts';
import { titleOf, type ZoneRead } from './read.ts';

const WRITTEN = ['ttl', 'target'];
const VERBS = { POST: 'Make', PUT: 'Change', DELETE: 'Delete' };
const CACHED = 'Resolvers keep their earlier answer until its TTL has run out.';

/** An SOA needs its serial raised, and Akamai chooses an AKAMAITLC's data. */
function whyNotWritten(id: string): string | undefined {
  const { type } = recordAt(id);
  return type === 'SOA' || type === 'AKAMAITLC' ? `Driftline does not write ${type} records. Run an apply.` : undefined;
}

function methodFor(changes: readonly Change[]): keyof typeof VERBS {
  if (changes.some(({ to }) => to === undefined)) return 'DELETE';
  return changes.some(({ from }) => from === undefined) ? 'POST' : 'PUT';
}

function lineCount(value: Change['to']): number {
  return readableText(value)?.split('\n').length ?? Number(value !== undefined);
}

const RECORD_TARGET: Target = {
  table: RECORD,
  path: ({ id }) => recordPath(id),
  async read(http, { id }): Promise<JsonObject> {
    const record = await findRecord(http, id);
    return record ? recordValues(record) : { name: recordAt(id).name, recordtype: recordAt(id).type };
  },
  call: ({ changes }) => ({ method: methodFor(changes) }),
  payload(changes, live): Payload {
    if (methodFor(changes) === 'DELETE') return {};
    const { name, recordtype: type, ttl, target } = { ...live, ...changedFields(RECORD, live, changes) };
    return { json: { name, type, ttl, rdata: String(target).split('\n') } };
  },
  summary: ({ place, changes }) => `${VERBS[methodFor(changes)]} ${place.label}`,
  whyBlocked: (_change, { id }) => whyNotWritten(id),
  consequences: ({ from, to }) => ({ isRemoval: lineCount(to) < lineCount(from), warning: CACHED }),
};

function placeOf({ id }: Pick<Resource, 'id'>): Place {
  return { kind: 'dns-record', service: recordAt(id).zone, id, label: `the record ${titleOf(id)}` };
}

export const TARGETS: Targets = {
  answers: ANSWERS,
  byKind: { 'dns-record': RECORD_TARGET },
  placeOf: (_service, resource) => (resource.kind === 'dns-record' ? placeOf(resource) : undefined),
};

interface Deleted extends Restorable {
  edit: Edit;
}

export const DRIVER: RepairDriver<ZoneRead> = {
  list({ service, records }, settled): Repairable {
    const resources = new Map(service.resources.map((resource) => [resource.key, resource]));
    const byName = once(() => groupBy(records?.keys() ?? [], (id) => recordAt(id).name));
    const items = settled.resources.flatMap((report) => {
      const resource = resources.get(report.key);
      const isMissed = report.findings.some(({ rule }) => rule === RESOURCE_MISSING);
      if (!records || !isMissed || resource?.kind !== 'dns-record') return [];
      return deleted(resource, report, byName().get(recordAt(resource.id).name));
    });
    return {
      restores: items.length > 0 ? [recreating(items)] : [],
      whyNoItem: () => 'Driftline writes the records of a zone, and never the zone itself. Run an apply.',
    };
  },
  reverse: async () => ({}),
};

function deleted(resource: Resource, report: ResourceReport, namesakes: readonly string[] = []): Deleted {
  const { id, key } = resource;
  const fields = withAhead(resource.fields, [], report);
  const values = WRITTEN.map((name) => [name, valueAt(fields, name) ?? ''] as const);
  const rival = namesakes.find((other) => [id, other].some((one) => recordAt(one).type === 'CNAME'));
  const inTheWay =
    rival && `The zone now has ${titleOf(rival)}, and a CNAME cannot share its name. Delete that record first.`;
  return {
    subject: subjectOf(key, { rule: RESOURCE_MISSING, path: [] }),
    change: { resource: key, path: [], to: group(values) },
    edit: { place: placeOf(resource), changes: values.map(([name, to]) => ({ resource: key, path: [name], to })) },
    blockedReason: whyNotWritten(id) ?? inTheWay,
  };
}

function recreating(items: Deleted[]): Restore<Deleted> {
  return {
    items,
    problem: ([first, ...more]) =>
      first && `${titleOf(first.edit.place.id)} is missing${more.length > 0 ? `, and ${more.length} more` : ''}`,
    compile: (chosen) => ({
      changes: chosen.map(({ change }) => change),
      steps: stepsFor(
        TARGETS,
        chosen.map(({ edit }) => edit),
      ).map((step) => ({ ...step, id: `${step.id}-again` })),
      effect: AT_ONCE,
      warnings: [CACHED],
      undo: 'Undo deletes what it makes, unless someone has changed that since.',
    }),
  };
}

// Turns the Activity Log's rows, of which one write has several, into one event for each write that succeeded.

import { groupBy } from '../../../core/collections.ts';
import type { ServiceEvent } from '../../../core/episode/event.ts';
import { count } from '../../../core/text/words.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt } from '../../../core/value/value.ts';
import { tolerate } from '../../../http/refusal.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService, Records } from '../../provider.ts';
import { LOG_REACH_MS, type LogRow, READ_ACTIVITY } from '../api/activity-log.ts';
import { ArmClient } from '../api/client.ts';
import { type ArmId, parseId, rootOf, titleOf } from '../ids.ts';
import { declaredIn, ROUTE_IDS, rootOfService } from '../kinds/declared.ts';
import { ASSOCIATION } from '../kinds/index.ts';
import type { Live } from '../read/live.ts';
import { reorderEvents } from './rule-set-orders.ts';

/** Purges, role assignments and diagnostic settings are logged on the same ids, and change nothing that is compared. */
const WRITE = /^microsoft\.(?:(?:cdn|network)\/.+|resources\/tags)\/(?:write|delete)$/;
const TAGS = /\/providers\/Microsoft\.Resources\/tags\/default$/i;

interface LoggedWrite extends LogRow {
  id: ArmId;
}

const NO_LOG = `Who changed what is unknown, because this identity may not read the Activity Log. It needs ${READ_ACTIVITY}, which the Reader role has.`;

/** An edit that was undone between two scans shows nowhere but in the log. */
const QUIET_PACE_MS = 10 * MINUTE;
/** The log lags by minutes, so after a change it is read this often, for one quiet spell. */
const EAGER_PACE_MS = MINUTE;

/** Moves when the Activity Log is worth reading again. Nothing in a profile tells when it was last written. */
export function historyStamp({ cache, clock }: ReadContext, service: string, { parts }: Live): string {
  const slot = cache.slot<{ content: string; since: number; hasChanged: boolean }>(`content of ${service}`);
  const content = contentHash(parts.all.map(({ id, shown, provisioning }) => [id.key, shown, provisioning]));
  const [known, now] = [slot.get(), clock.now()];
  const seen = known?.content === content ? known : { content, since: now, hasChanged: known !== undefined };
  slot.set(seen);
  const age = now - seen.since;
  const pace = seen.hasChanged && age < QUIET_PACE_MS ? EAGER_PACE_MS : QUIET_PACE_MS;
  return `${content} ${now - (age % pace)}`;
}

export async function records(context: ReadContext, service: ManagedService, since: number): Promise<Records> {
  const [root, now] = [rootOfService(service), context.clock.now()];
  const from = Math.min(Math.max(since, now - LOG_REACH_MS), now);
  const log = await new ArmClient(context.http, context.origin).activity(root, from, now).catch(tolerate(403));
  const reorders = (await reorderEvents(context, service.id)).filter(({ at }) => at >= since);
  return {
    events: [...editsIn(log?.rows ?? [], root, service), ...reorders].sort((a, b) => a.at - b.at),
    versions: [],
    notes: log ? noteOnUnread(log.unread) : [NO_LOG],
  };
}

function noteOnUnread(rows: number): string[] {
  if (rows === 0) return [];
  return [
    `Driftline does not understand ${count(rows, 'row')} of the Activity Log, so a change or its author may be missing.`,
  ];
}

function editsIn(rows: readonly LogRow[], root: ArmId, service: ManagedService): ServiceEvent[] {
  const declared = declaredIn(service);
  const writes = rows.flatMap((row) => writeTo(root, row) ?? []).sort(inOrder);
  // Terraform gives a whole run one correlation id, so it takes the object and the operation to tell writes apart.
  const runs = groupBy(writes, ({ correlationId, id, operationName }) => `${correlationId} ${id.key} ${operationName}`);
  const events = new Map<string, ServiceEvent>();
  for (const [run, steps] of runs) {
    let started: LoggedWrite | undefined;
    for (const step of steps) {
      if (step.status === 'started') started = step;
      if (step.status !== 'succeeded') continue;
      const id = contentHash([run, step.operationId ?? step.eventTimestamp]);
      if (events.has(id)) continue;
      const state = declared.get(step.id);
      const isDeletion = /^microsoft\.(cdn|network)\/.+\/delete$/.test(step.operationName);
      events.set(id, {
        id,
        // A scan can see the new values as soon as the write is accepted, which may be minutes before it ends.
        at: (started ?? step).eventTimestamp,
        kind: 'edit',
        summary: `${isDeletion ? 'Deleted' : 'Wrote'} ${titleOf(state?.id ?? step.id)}`,
        by: started?.caller ?? step.caller,
        resource: (state?.owner ?? soleAssociationOf(step.id, service))?.key,
      });
    }
  }
  return [...events.values()];
}

function writeTo(root: ArmId, row: LogRow): LoggedWrite | undefined {
  // The scope is spelled as the caller did, where the resource id may be all capitals.
  const [scope, resource = scope] = [row.authorization?.scope, row.resourceId].map((text) =>
    parseId(text?.replace(TAGS, '') ?? ''),
  );
  if (!resource || rootOf(resource).key !== root.key || !WRITE.test(row.operationName)) return undefined;
  return { ...row, id: scope?.key === resource.key ? scope : resource };
}

function inOrder(a: LoggedWrite, b: LoggedWrite): number {
  return a.eventTimestamp - b.eventTimestamp || Number(b.status === 'started') - Number(a.status === 'started');
}

/** A route that no state records shows its lost domain on the association that names it. */
function soleAssociationOf({ key }: ArmId, { resources }: ManagedService): Resource | undefined {
  const [first, second] = resources.filter(
    ({ kind, fields }) => kind === ASSOCIATION && keysAt(fields, ROUTE_IDS).includes(key),
  );
  return second ? undefined : first;
}

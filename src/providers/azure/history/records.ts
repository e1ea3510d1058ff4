// Turns the Activity Log's rows, of which one write has several, into one event for each write that succeeded.
import { groupBy } from '../../../core/collections.ts';
import type { ServiceEvent } from '../../../core/episode/event.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import type { LogRow } from '../api/activity-log.ts';
import { type ArmId, parseId, rootOf, titleOf } from '../ids.ts';
import { declaredIn } from '../kinds/declared.ts';
import { ASSOCIATION } from '../kinds/index.ts';

/** Purges, role assignments and diagnostic settings are logged on the same ids, and change nothing that is compared. */
const WRITE = /^microsoft\.(?:(?:cdn|network)\/.+|resources\/tags)\/(?:write|delete)$/;
const TAGS = /\/providers\/Microsoft\.Resources\/tags\/default$/i;

interface Write extends LogRow {
  id: ArmId;
}

export function editsIn(rows: readonly LogRow[], root: ArmId, service: ManagedService): ServiceEvent[] {
  const declared = declaredIn(service);
  const writes = rows.flatMap((row) => writeTo(root, row) ?? []).sort(inOrder);
  // Terraform gives a whole run one correlation id, so it takes the object and the operation to tell writes apart.
  const runs = groupBy(writes, ({ correlationId, id, operationName }) => `${correlationId} ${id.key} ${operationName}`);
  const events = new Map<string, ServiceEvent>();
  for (const [run, steps] of runs) {
    let started: Write | undefined;
    for (const step of steps) {
      if (step.status === 'started') started = step;
      if (step.status !== 'succeeded') continue;
      const id = contentHash([run, step.operationId ?? step.eventTimestamp]);
      if (events.has(id)) continue;
      const state = declared.get(step.id.key);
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

function writeTo(root: ArmId, row: LogRow): Write | undefined {
  // The scope is spelled as the caller did, where the resource id may be all capitals.
  const [scope, resource = scope] = [row.authorization?.scope, row.resourceId].map((text) =>
    parseId(text?.replace(TAGS, '') ?? ''),
  );
  if (!resource || rootOf(resource).key !== root.key || !WRITE.test(row.operationName)) return undefined;
  return { ...row, id: scope?.key === resource.key ? scope : resource };
}

function inOrder(a: Write, b: Write): number {
  return a.eventTimestamp - b.eventTimestamp || Number(b.status === 'started') - Number(a.status === 'started');
}

/** A route that no state records shows its lost domain on the association that names it. */
function soleAssociationOf({ key }: ArmId, { resources }: ManagedService): Resource | undefined {
  const [first, second] = resources.filter(
    ({ kind, fields }) => kind === ASSOCIATION && keysAt(fields, 'cdn_frontdoor_route_ids').includes(key),
  );
  return second ? undefined : first;
}

// Sets what was read beside the report: which places differ, and which are not known.

import { z } from 'zod';
import { Difference, NotCompared, skippedFields } from '../diff/difference.ts';
import { isRivalClaim, subjectOf } from '../diff/keys.ts';
import type { LivePath, ResourceReport, ServiceReport } from '../diff/report.ts';
import { driftTest } from '../diff/unapplied.ts';
import { PathIndex } from '../value/path-index.ts';
import { group, Path, valueAt } from '../value/value.ts';
import { ServedPart } from './served.ts';

export const Mark = z.object({
  /** Where it is among the live fields, or would be. The difference's own path names the place as state does. */
  path: Path,
  standing: z.enum(['drift', 'held', 'unapplied', 'absorbed', 'aheadOfState', 'ignored', 'cosmetic']),
  /** For `absorbed`, its `state` is what state held before the refresh. */
  difference: Difference,
  /** For `ignored`. */
  reason: z.string().optional(),
});
export type Mark = z.infer<typeof Mark>;

export const ServedResource = z.object({
  key: z.string(),
  /** Its address, or the CDN's name for it if it is in no state. */
  name: z.string(),
  /** `missing`: only state has it. `unmanaged`: only the CDN has it. */
  status: z.enum(['live', 'missing', 'unmanaged']),
  fields: ServedPart.shape.fields,
  marks: z.array(Mark),
  /** The places whose live value was not read. At an empty path, anything that `fields` lacks may be there. */
  unknown: z.array(NotCompared),
  /** The places that were read, and that state has no say in. */
  notCompared: z.array(NotCompared),
});
export type ServedResource = z.infer<typeof ServedResource>;

const NOT_READ_YET = 'The next scan will read it.';
const NOTHING = { fields: group([]), marks: [], unknown: [], notCompared: [] };

/** `parts` is undefined until a scan has kept what it read. */
export function servedResources(report: ServiceReport, parts: readonly ServedPart[] | undefined): ServedResource[] {
  const byKey = new Map(parts?.map((part) => [part.key, part]));
  const held = new Set(report.held);
  const managed = report.resources
    .filter((resource) => !isRivalClaim(resource))
    .map((resource) =>
      parts
        ? servedResource(resource, byKey.get(resource.key), held)
        : { ...identityOf(resource), ...NOTHING, unknown: wholly(NOT_READ_YET) },
    )
    // Such as an activation, which has no fields of its own.
    .filter(
      ({ key, status, marks, unknown }) => byKey.has(key) || status !== 'live' || marks.length + unknown.length > 0,
    );
  const unmanaged = (parts ?? []).flatMap(({ key, title, fields, whyNotCompared }): ServedResource[] =>
    title ? [{ key, name: title, status: 'unmanaged', ...NOTHING, fields, unknown: wholly(whyNotCompared) }] : [],
  );
  return [...managed, ...unmanaged];
}

function identityOf({
  key,
  address,
  status,
  aheadOfState,
}: ResourceReport): Pick<ServedResource, 'key' | 'name' | 'status'> {
  const isDeleted =
    status === 'missing' || (status !== 'unknown' && aheadOfState.some(({ path }) => path.length === 0));
  return { key, name: address, status: isDeleted ? 'missing' : 'live' };
}

function servedResource(
  resource: ResourceReport,
  part: ServedPart | undefined,
  held: ReadonlySet<string>,
): ServedResource {
  const { fields = NOTHING.fields, livePaths = [], whyNotCompared } = part ?? {};
  if (whyNotCompared) return { ...identityOf(resource), ...NOTHING, fields, unknown: wholly(whyNotCompared) };

  const elsewhere = new PathIndex(livePaths);
  const placed = <T extends { path: Path }>(one: T): T => ({ ...one, path: livePathOf(one.path, elsewhere) });
  const skipped = skippedFields(resource).map(placed);
  const isRead = ({ path }: NotCompared): boolean => path.length > 0 && valueAt(fields, ...path) !== undefined;
  const isUnread = resource.status === 'unknown' || resource.status === 'not-compared';
  return {
    ...identityOf(resource),
    fields,
    marks: marksOf(resource, held).map(placed),
    unknown: [
      ...wholly(isUnread ? (resource.reason ?? 'It was not read.') : undefined),
      ...skipped.filter((one) => !isRead(one)),
    ],
    notCompared: skipped.filter(isRead),
  };
}

function marksOf(resource: ResourceReport, held: ReadonlySet<string>): Mark[] {
  const isDrift = driftTest(resource);
  const mark = (difference: Difference, standing: Mark['standing'], reason?: string): Mark => {
    const { path, kind, state, live, severity } = difference;
    const isHeld = standing === 'drift' && held.has(subjectOf(resource.key, { path }));
    return { path, standing: isHeld ? 'held' : standing, difference: { path, kind, state, live, severity }, reason };
  };
  const marks = [
    ...resource.differences.map((one) => mark(one, isDrift(one) ? 'drift' : 'unapplied')),
    ...resource.ignored.flatMap(({ differences, reason }) => differences.map((one) => mark(one, 'ignored', reason))),
    ...resource.cosmetic.map((one) => mark(one, 'cosmetic')),
  ];
  // While it cannot be read, these are only remembered.
  if (resource.status === 'unknown') return marks;
  return [
    ...marks,
    ...resource.absorbed.map((one) => mark(one, 'absorbed')),
    ...resource.aheadOfState.map((one) => mark(one, 'aheadOfState')),
  ];
}

function livePathOf(path: Path, elsewhere: PathIndex<LivePath>): Path {
  for (let length = path.length; length > 0; length--) {
    const moved = elsewhere.at(path.slice(0, length));
    if (moved) return [...moved.live, ...path.slice(length)];
  }
  return path;
}

function wholly(reason: string | undefined): NotCompared[] {
  return reason === undefined ? [] : [{ path: [], reason }];
}

import { asListed } from '../../../core/codegen/listed.ts';
import { compareResource } from '../../../core/diff/compare-resource.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { type Mask, maskLike } from '../../../core/secrets/mask.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { valueAt } from '../../../core/value/value.ts';
import { SHAPES } from '../fields/layouts.ts';
import { type ArmId, rootOf, titleOf } from '../ids.ts';
import { associationIn, idOf, ROUTE_IDS } from '../kinds/declared.ts';
import { DOMAINS, includes, originGroupOf } from '../profile.ts';
import { type Gap, gapAmong, gapAt, gapUnder, type StateAndLive } from '../read/live.ts';

type Result = Partial<ResourceReport>;

/** What a request passes through before it reaches a child of each kind. */
const UPSTREAM: Partial<Record<ArmId['kind'], ArmId['kind'][]>> = {
  endpoint: [],
  'rule-set': ['endpoint', 'route'],
  'origin-group': ['endpoint', 'route', 'rule-set', 'rule'],
};

export function compareOne(resource: Resource, sides: StateAndLive, mask: Mask): Result {
  const { declared, live } = sides;
  const id = idOf(resource);
  if (resource.fault || !id) return { status: 'unknown', reason: resource.fault ?? 'Its id is not a Front Door id.' };
  const association = associationIn(resource);
  if (association) return compareAssociation(association.domain, association.routes, sides);

  const state = declared.get(id);
  const reason = state?.owner.fault ?? live.parts.get(id)?.fault ?? (gapAt(live, id) ?? blindSpotOf(id, sides))?.reason;
  if (reason) return { status: 'unknown', reason };
  // An overlay's fields are compared on the resource below it.
  if (state?.owner.key !== resource.key) return {};
  const part = live.parts.get(id);
  if (!part) return missing(id);
  const comparison = compareResource(SHAPES[state.layout].fields, state.owner, part.fields, mask);
  const { differences, served } = comparison;
  const beside = asListed(differences, served.fields, () =>
    maskLike(part.listed?.() ?? part.fields, served.fields, mask),
  );
  return beside.length > 0 ? { ...comparison, beside } : comparison;
}

/** Its findings rest on other objects too, and a failed read of those must not pass for their end. */
function blindSpotOf(id: ArmId, { declared, live }: StateAndLive): Gap | undefined {
  const part = live.parts.get(id);
  if (id.kind === 'security-policy') return gapAmong(live, 'endpoint', 'route');
  if (!part) return undefined;
  if (id.kind === 'profile') return live.gaps.find(({ kind }) => kind !== 'secret');
  // Where no state has the profile, the finding about an unmanaged child is on its parent.
  const upstream = declared.has(rootOf(id)) ? undefined : UPSTREAM[id.kind];
  if (upstream) return gapUnder(live, id) ?? gapAmong(live, ...upstream);
  if (id.kind === 'origin-group') return gapUnder(live, id) ?? gapAmong(live, 'endpoint', 'route');
  const originGroup = originGroupOf(part);
  return originGroup && !declared.has(originGroup) ? gapUnder(live, originGroup) : undefined;
}

function missing(id: ArmId): Result {
  const severity = id.kind === 'endpoint' ? 'critical' : 'high';
  return { status: 'missing', findings: [missingFinding(titleOf(id), severity, 'Azure no longer has it.')] };
}

/** It speaks only for the routes whose own domains no state records. */
function compareAssociation(domain: ArmId, routes: readonly ArmId[], { declared, live }: StateAndLive): Result {
  const gap = [domain, ...routes].map((id) => gapAt(live, id)).find(Boolean);
  if (gap) return { status: 'unknown', reason: gap.reason };
  const linked = live.parts.usersOf(domain, 'route').map(({ id }) => id);
  const lost = routes.filter((id) => valueAt(declared.get(id)?.fields, DOMAINS) === undefined && !includes(linked, id));
  return {
    differences: lost.map(({ name }) => ({ path: [ROUTE_IDS, name], kind: 'removed', state: name, severity: 'high' })),
  };
}

// Whether a profile serves, from the lists that lead from a domain to an origin.
import { oncePer } from '../../../core/collections.ts';
import { mayHaveLost } from '../../../core/diff/hostnames.ts';
import { outageReport } from '../../../core/diff/outage.ts';
import { reportOn, unknownService } from '../../../core/diff/report.ts';
import type { ManagedService, ServingCheck } from '../../provider.ts';
import type { ArmObject } from '../api/schemas.ts';
import { readHostnames } from '../compare/hostnames.ts';
import { compareOne } from '../compare/object.ts';
import { findingsAboutManaged, PROFILE_DELETED, servingOf } from '../findings/index.ts';
import { type ArmId, type Kind, ROUTING } from '../ids.ts';
import { declaredIn, describe, rootIn } from '../kinds/declared.ts';
import { gapAmong, type Reading, readLive } from './live.ts';

type Client = Reading['client'];

/** For one scan: what routes requests is read once, by `serving`, and the full comparison shares those answers. */
export function routingReadOnce(serving: Client, other: Client): Client {
  const get = oncePer(
    ({ key }: ArmId) => key,
    (...asked) => serving.get(...asked),
  );
  const children = oncePer(
    ({ key }: ArmId, kind: Kind) => `${key} ${kind}`,
    (...asked) => serving.children(...asked),
  );
  return {
    get: (id) => (ROUTING.includes(id.kind) ? get(id) : other.get(id)),
    children: (parent, kind) => (ROUTING.includes(kind) ? children(parent, kind) : other.children(parent, kind)),
  };
}

export async function checkServing(
  service: ManagedService,
  { client, mask }: Pick<Reading, 'client' | 'mask'>,
  listed: ArmObject | undefined,
): Promise<ServingCheck> {
  const root = rootIn(service);
  if (root?.kind !== 'profile') return {};
  const declared = declaredIn(service);
  const live = await readLive(root, { client, declared, mask, kinds: ROUTING }, listed);
  const sides = { declared, live };
  const identity = { provider: 'azure', id: service.id, ...describe(service) };
  const serving = servingOf(live);
  if (serving === 'unknown')
    return { report: unknownService(identity, service.resources, gapAmong(live, ...ROUTING)?.reason ?? '') };
  if (!live.parts.has(root.key)) {
    const resources = service.resources.map((resource) => reportOn(resource, compareOne(resource, sides, mask)));
    if (!declared.has(root.key)) resources[0]?.findings.push(PROFILE_DELETED);
    return { report: { ...unknownService(identity, [], ''), serving, resources } };
  }
  const raised = findingsAboutManaged(sides);
  const hostnames = readHostnames(sides, service.resources);
  const isDown = mayHaveLost(hostnames) || raised.some(({ severity }) => severity === 'critical');
  return isDown ? { report: outageReport(identity, service.resources, serving, raised), hostnames } : {};
}

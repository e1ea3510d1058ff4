// Who may end a service's episodes with a plan. That hides drift as accepting it does, so it takes as much trust.
import { hasRoleOn, type Identity } from '../../core/access.ts';
import { type ServiceReport, serviceKey } from '../../core/diff/report.ts';
import { matchesAny } from '../../core/value/glob.ts';
import { isNamedOwner, type Policy } from '../access/policy.ts';
import { isPushed, type StateSet } from '../states/state-set.ts';

export function maySpeakFor(identity: Identity, service: ServiceReport, stateSet: StateSet, policy: Policy): boolean {
  const { states: pushable } = identity;
  if (!pushable) return hasRoleOn(identity, 'operator', service);
  const { admitted = [] } = stateSet.ownership?.services.get(serviceKey(service)) ?? {};
  if (matchesAny(pushable, ...admitted) || pushable.some((name) => isNamedOwner(policy, name, service))) return true;
  if (stateSet.states.some((state) => isPushed(state) && admitted.includes(state.name))) return false;

  // Beside a listed state, a pipeline is like an operator who is limited to the labels of what it may push.
  const labels = Object.entries(policy.labels)
    .filter(([, globs]) => matchesAny(globs, ...pushable) || matchesAny(pushable, ...globs))
    .map(([label]) => label);
  if (labels.length === 0) return !service.labels?.length;
  return hasRoleOn({ ...identity, grants: [{ role: 'operator', labels }] }, 'operator', service);
}

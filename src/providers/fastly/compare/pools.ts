// Directors, as the backends that share their traffic.
import { unique } from '../../../core/collections.ts';
import type { Balance, Pool, ResourceReport } from '../../../core/diff/report.ts';
import { type Group, isSecret, keysAt, numberAt, valueAt } from '../../../core/value/value.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { DROPPED_FROM_DIRECTOR, membershipAt, membersOf } from './directors.ts';

/** By `type`. Each of these goes by weight; of any other, nothing is known. */
const POLICIES: Readonly<Record<number, string>> = {
  1: 'Random: a share of requests',
  3: 'Hash: a share of cache keys',
  4: 'Client: a share of clients',
};

/** Both sides must be masked. */
export function poolsOf(state: Group, live: Group, { absorbed, findings }: ResourceReport): Pool[] {
  const earlier = withChanges(
    state,
    absorbed
      .filter(({ path: [block] }) => block === 'director' || block === 'backend')
      .map(({ path, state: to }) => ({ path, to })),
  );
  const versions = [earlier, state, live];
  const dropped = findings.flatMap(({ rule, path }) => (rule === DROPPED_FROM_DIRECTOR && membershipAt(path)) || []);
  return unique(versions.flatMap((version) => keysAt(version, 'director')))
    .filter((name) => !versions.some((version) => isSecret(valueAt(version, 'director', name, 'backends'))))
    .map((name) => {
      const [was, recorded] = [balanceOf(earlier, name), balanceOf(state, name)];
      return {
        name,
        kind: 'Director',
        earlier: JSON.stringify(was) === JSON.stringify(recorded) ? undefined : was,
        state: recorded,
        live: balanceOf(live, name),
        dropped: dropped.filter(({ director }) => director === name).map(({ backend }) => backend),
      };
    });
}

function balanceOf(version: Group, director: string): Balance | undefined {
  if (valueAt(version, 'director', director) === undefined) return undefined;
  const policy = POLICIES[numberAt(version, 'director', director, 'type') ?? 0];
  const members = membersOf(version, director).map((name) => ({
    name,
    weight: numberAt(version, 'backend', name, 'weight'),
  }));
  const total = members.reduce((sum, { weight = 0 }) => sum + weight, 0);
  const hasShares = policy !== undefined && members.every(({ weight }) => weight !== undefined);
  return {
    policy: policy ?? 'Weights may not decide in a director of this type',
    members: members.map(({ name, weight }) => ({
      name,
      weight,
      share: hasShares ? (weight ?? 0) / (total || 1) : undefined,
    })),
  };
}

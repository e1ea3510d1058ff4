import { oncePerObject } from '../../core/collections.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { isTrustedPush, type Policy } from '../access/policy.ts';
import { type Connection, readOnlyReason } from '../scan/connections.ts';
import { isPushed, type State } from '../states/state-set.ts';

/** Every service of a fleet is asked about against the same list. */
const pushedAmong = oncePerObject((states: readonly State[]) => states.filter(isPushed));

/** Why a service may not be repaired from here, if it may not. Whoever can push a state could otherwise steer a repair. */
export function whyReadOnly(
  { resources }: ServiceReport,
  connection: Connection,
  states: readonly State[],
  policy: Policy,
): string | undefined {
  const untrusted = pushedAmong(states).find(
    ({ name }) =>
      !isTrustedPush(policy, name) &&
      resources.some(({ stateName, status }) => stateName === name && status !== 'not-compared'),
  );
  if (!untrusted) return readOnlyReason(connection);
  return `${untrusted.name} was pushed or dropped, so it drives no repair unless a push source in the configuration names it with \`allow_repairs: true\`.`;
}

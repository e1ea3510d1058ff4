import type { SourcesView, StateView } from '../../api/sources.ts';
import type { ConnectionView } from '../../api/views.ts';
import { labelsOf, type Policy } from '../access/policy.ts';
import { type Connection, readOnlyReason } from '../scan/connections.ts';
import { revisionOf, type State, type StateSet, warningsOf } from '../states/state-set.ts';
import { actionFor, whyAdminOnly } from '../states/states.ts';

export function sourcesView(
  stateSet: StateSet | undefined,
  connections: readonly Connection[],
  policy: Policy,
): SourcesView {
  const labelling = new Set([...(stateSet?.ownership?.services.values() ?? [])].flatMap(({ admitted }) => admitted));
  const sources = (stateSet?.sources ?? []).map((source) => ({
    ...source,
    states: (stateSet?.states ?? [])
      .filter((state) => state.source === source.name)
      .map((state) => stateView(state, policy, labelling.has(state.name))),
  }));
  return {
    isLoaded: stateSet !== undefined,
    sources: sources.filter(({ type, states }) => type !== 'push' || states.length > 0),
    formerStates: (stateSet?.formerStates ?? []).map((state) => ({
      ...state,
      labels: labelsOf(policy, [state.name]),
      adminOnlyReason: whyAdminOnly(state.name, policy),
    })),
    connections: connections.flatMap((connection) => {
      const { last, intervalMs } = connection.scanStatus;
      const serviceCount = last?.serviceKeys.length ?? 0;
      const isOfNoInterest = connection.isImplied && !connection.account && serviceCount === 0;
      return isOfNoInterest
        ? []
        : [{ ...connectionView(connection), serviceCount, intervalMs, fault: connection.fault ?? last?.fault }];
    }),
  };
}

export function connectionView(connection: Connection): ConnectionView {
  const { name, provider } = connection;
  const { label, capabilities } = provider;
  return { name, provider: provider.name, label, capabilities, readOnlyReason: readOnlyReason(connection) };
}

function stateView(state: State, policy: Policy, givesLabels: boolean): StateView {
  const action = actionFor(state);
  const { name, content, modifiedAt, lock, fault } = state;
  const detail = lock.status === 'held' ? lock.description : lock.status === 'unknown' ? lock.reason : undefined;
  return {
    name,
    format: content?.format,
    revision: content && revisionOf(state),
    modifiedAt,
    labels: labelsOf(policy, [name]),
    lock: { status: lock.status, detail },
    supportedCount: content?.resources.length ?? 0,
    unsupportedCount: content?.unsupported.length ?? 0,
    warnings: warningsOf(state),
    fault,
    action,
    adminOnlyReason:
      action === 'forget' || (action === 'remove' && givesLabels) ? whyAdminOnly(name, policy) : undefined,
  };
}

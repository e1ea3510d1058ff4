import { z } from 'zod';
import { Attempt, NotificationsView, TestRequest } from '../../api/notifications.ts';
import {
  AcceptStateRequest,
  Diagnosis,
  ForgetStateRequest,
  PushQuery,
  PushReceipt,
  SourcesView,
} from '../../api/sources.ts';
import { hasRole, hasRoleEverywhere, type Identity } from '../../core/access.ts';
import { matchesAny } from '../../core/value/glob.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Decision } from '../../engine/states/states.ts';
import { type Route, route } from '../route.ts';

const NOT_BOUND = 'This token is not bound to a state of that name. Check `states` in the configuration.';

const anOperator = { method: 'POST', role: 'operator', queue: 'scans' } as const;

export const SOURCE_ROUTES: readonly Route[] = [
  {
    method: 'GET',
    path: '/sources',
    summary: "Each source's states and each connection, as the latest scans saw them",
    role: 'viewer',
    output: SourcesView,
    handle: ({ engine }) => engine.views.sources(),
  },
  {
    ...anOperator,
    path: '/sources/test',
    summary: 'Tries every source and connection, as `driftline doctor` does',
    output: Diagnosis,
    handle: ({ engine }) => engine.diagnose(),
  },
  route({
    ...anOperator,
    path: '/states/accept',
    summary: 'Accepts, forgets or removes a state',
    input: AcceptStateRequest,
    output: SourcesView,
    handle: async ({ engine, input: { name, reason, revision }, identity }) => {
      await engine.states.settle(name, decisionOf(identity, reason), revision);
      return engine.views.sources();
    },
  }),
  route({
    ...anOperator,
    path: '/states/forget',
    summary: "Takes a state's labels from the services that have left it",
    input: ForgetStateRequest,
    output: SourcesView,
    handle: async ({ engine, input: { name, reason }, identity }) => {
      await engine.states.forget(name, decisionOf(identity, reason));
      return engine.views.sources();
    },
  }),
  route({
    method: 'PUT',
    path: '/states/:name{.+}',
    summary: 'Pushes a state or a plan. It takes an operator, or a push token that is bound to the name',
    role: 'pipeline',
    queue: 'scans',
    query: PushQuery,
    output: z.union([SourcesView, PushReceipt]),
    read: async ({ engine, identity, params: { name = '' }, input: query }, file) => {
      if (!hasRoleEverywhere(identity, 'operator') && !matchesAny(identity.states ?? [], name))
        throw new Refusal('forbidden', identity.states ? NOT_BOUND : 'This needs the role operator on every service.');
      const { force, refreshed, proposal } = PushQuery.parse(query);
      const options = {
        isForced: force === 'true',
        isRefreshed: refreshed === 'true',
        isProposal: proposal === 'true',
      };
      return { state: await engine.states.read(name, await file()), options };
    },
    handle: async ({ engine, identity, params: { name = '' }, input: { state, options } }) => {
      const { format, resources, warnings } = await engine.states.keep(name, state, identity, options);
      return hasRole(identity, 'viewer')
        ? engine.views.sources()
        : { name, format, supportedCount: resources.length, warnings };
    },
  }),
  {
    method: 'GET',
    path: '/notifications',
    summary: "Each channel's deliveries, and the heartbeat",
    role: 'viewer',
    queue: 'notifications',
    output: NotificationsView,
    handle: ({ engine }) => engine.notifier.view(),
  },
  route({
    ...anOperator,
    path: '/notifications/test',
    summary: 'Sends a test to a channel',
    queue: 'notifications',
    input: TestRequest,
    output: Attempt,
    handle: ({ engine, input, actor }) => engine.notifier.test(input, actor),
  }),
];

function decisionOf(identity: Identity, reason: string): Decision {
  return { actor: identity.name, reason, isAdmin: hasRole(identity, 'admin') };
}

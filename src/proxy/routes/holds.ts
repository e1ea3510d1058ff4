import { episodesIn, HoldRequest, HoldsView, ReleaseRequest, StandbyRequest } from '../../api/holds.ts';
import { AcceptManyRequest, AcceptRequest } from '../../api/requests.ts';
import { Hold } from '../../core/episode/hold.ts';
import { holdsFor, tiedToOneService } from '../authorize.ts';
import { idIn, keyIn, Nothing, nothing, type Route, route, serviceIn } from '../route.ts';

const anOperator = { method: 'POST', role: 'operator', queue: 'scans' } as const;

export const HOLD_ROUTES: readonly Route[] = [
  {
    method: 'GET',
    path: '/holds',
    summary: 'Holds, standby services and ignored paths',
    role: 'viewer',
    scope: 'filtered',
    output: HoldsView,
    handle: holdsFor,
  },
  route({
    ...anOperator,
    path: '/holds',
    summary: 'Places a hold, on one episode, on several of one service, or on globs',
    scope: ({ engine: { scopes }, input }) =>
      'service' in input ? scopes.servicesNamed(input.service) : scopes.serviceOfEpisode(episodesIn(input)[0] ?? ''),
    input: HoldRequest,
    output: Hold,
    handle: async (call) => call.engine.holds.place(await tiedToOneService(call), call.actor),
  }),
  route({
    ...anOperator,
    path: '/holds/:id/release',
    summary: 'Releases a hold',
    scope: (call) => call.engine.scopes.servicesOfHold(idIn(call)),
    input: ReleaseRequest,
    output: Hold,
    handle: (call) => call.engine.holds.release(idIn(call), call.input, call.actor),
  }),
  route({
    ...anOperator,
    path: '/services/:provider/:id/standby',
    summary: 'Sets or clears standby',
    scope: keyIn,
    input: StandbyRequest,
    output: Nothing,
    handle: (call) => nothing(call.engine.holds.setStandby(serviceIn(call), call.input, call.actor)),
  }),
  route({
    ...anOperator,
    path: '/episodes/:id/accept',
    summary: 'Accepts an absorbed difference, or a finding that allows it',
    scope: (call) => call.engine.scopes.serviceOfEpisode(idIn(call)),
    input: AcceptRequest,
    output: Nothing,
    handle: (call) => nothing(call.engine.holds.accept(idIn(call), call.input.reason, call.actor)),
  }),
  route({
    ...anOperator,
    path: '/episodes/accept',
    summary: 'Accepts several episodes of one service: all of them, or none',
    scope: ({ engine, input }) => engine.scopes.serviceOfEpisode(input.episodes[0] ?? ''),
    input: AcceptManyRequest,
    output: Nothing,
    handle: ({ engine, input, actor }) => nothing(engine.holds.accept(input.episodes, input.reason, actor)),
  }),
];

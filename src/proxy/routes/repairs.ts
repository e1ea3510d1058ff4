import { Affected } from '../../api/belonging.ts';
import { CancelRequest, ConfirmRequest, PrepareRequest } from '../../api/requests.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { Repair } from '../../core/repair/repair.ts';
import { readerOf } from '../authorize.ts';
import { type Call, idIn, type Route, route } from '../route.ts';

const scope = (call: Pick<Call, 'engine' | 'params'>): Promise<string | undefined> =>
  call.engine.scopes.serviceOfRepair(idIn(call));
const itsOperator = { method: 'POST', role: 'operator', scope, queue: 'repairs', output: Repair } as const;

export const REPAIR_ROUTES: readonly Route[] = [
  route({
    ...itsOperator,
    path: '/repairs',
    summary: 'Reads a service afresh, and prepares one of its offers. It writes nothing to the CDN',
    scope: ({ input }) => serviceKey(input.service),
    input: PrepareRequest,
    handle: ({ engine, input, actor }) => engine.repairs.prepare(input, actor),
  }),
  {
    method: 'GET',
    path: '/repairs/:id',
    summary: 'A repair, with its journal',
    role: 'viewer',
    scope,
    output: Repair,
    handle: (call) => call.engine.repairs.get(idIn(call)),
  },
  {
    method: 'GET',
    path: '/repairs/:id/affected',
    summary: 'The services that a repair of a shared resource bears on',
    role: 'viewer',
    scope,
    output: Affected,
    handle: async (call) => call.engine.views.affectedBy(await call.engine.repairs.get(idIn(call)), readerOf(call)),
  },
  route({
    ...itsOperator,
    path: '/repairs/:id/confirm',
    summary: 'Starts it or asks for its approval, or continues one that is paused or interrupted',
    input: ConfirmRequest,
    handle: (call) => call.engine.repairs.confirm(idIn(call), call.input, call.identity),
  }),
  route({
    ...itsOperator,
    path: '/repairs/:id/approve',
    summary: 'Starts one that someone else asked for',
    input: ConfirmRequest,
    handle: (call) => call.engine.repairs.approve(idIn(call), call.input, call.identity),
  }),
  route({
    ...itsOperator,
    path: '/repairs/:id/cancel',
    summary: 'Cancels, declines or abandons it, or calls off what it waits for',
    input: CancelRequest,
    handle: (call) => call.engine.repairs.cancel(idIn(call), call.actor, call.input.reason),
  }),
  {
    ...itsOperator,
    path: '/repairs/:id/check',
    summary: 'Asks the CDN how far an interrupted one got, or whether a prepared one has lapsed',
    handle: (call) => call.engine.repairs.check(idIn(call)),
  },
  {
    ...itsOperator,
    path: '/repairs/:id/undo',
    summary: 'Prepares the repair that takes it back',
    handle: (call) => call.engine.repairs.prepareUndo(idIn(call), call.actor),
  },
];

import { CodeRequest } from '../../api/code.ts';
import {
  ImportChoice,
  OpenImportRequest,
  OpenKeepRequest,
  RequestOutcome,
  RequestPreview,
  RequestsView,
} from '../../api/pull-requests.ts';
import { withinSight } from '../authorize.ts';
import { keyIn, Nothing, type Route, route, serviceIn } from '../route.ts';

const OF_SERVICE = '/services/:provider/:id/pull-requests';
const OF_IMPORTS = '/imports/pull-requests';
const anOperator = { method: 'POST', role: 'operator', queue: 'repairs' } as const;

export const PULL_REQUEST_ROUTES: readonly Route[] = [
  {
    method: 'GET',
    path: OF_SERVICE,
    summary: 'The pull requests that keep its live values, and how far each has got',
    role: 'viewer',
    scope: keyIn,
    output: RequestsView,
    handle: (call) => call.engine.requests.view(serviceIn(call)),
  },
  route({
    ...anOperator,
    path: `${OF_SERVICE}/preview`,
    summary: 'Reads the service and its code afresh, and says what a pull request would hold. It sends nothing',
    scope: keyIn,
    input: CodeRequest,
    output: RequestPreview,
    handle: (call) => call.engine.requests.preview(serviceIn(call), withinSight(call)),
  }),
  route({
    ...anOperator,
    path: OF_SERVICE,
    summary: 'Opens or updates the pull request that was previewed, unless something has moved',
    scope: keyIn,
    input: OpenKeepRequest,
    output: RequestOutcome,
    handle: (call) => call.engine.requests.open(serviceIn(call), withinSight(call), call.actor),
  }),
  route({
    ...anOperator,
    path: `${OF_SERVICE}/check`,
    summary: 'Asks the host about its pull requests now',
    scope: keyIn,
    input: Nothing,
    output: RequestsView,
    handle: (call) => call.engine.requests.check(serviceIn(call)),
  }),
  {
    method: 'GET',
    path: OF_IMPORTS,
    summary: 'The pull requests that import objects, and how far each has got',
    role: 'viewer',
    output: RequestsView,
    handle: ({ engine }) => engine.requests.view(),
  },
  route({
    ...anOperator,
    path: `${OF_IMPORTS}/preview`,
    summary: 'Says what the pull request that imports an object would hold. It sends nothing',
    input: ImportChoice,
    output: RequestPreview,
    handle: ({ engine, input }) => engine.requests.previewImport(input),
  }),
  route({
    ...anOperator,
    path: OF_IMPORTS,
    summary: 'Opens or updates the import that was previewed, unless something has moved',
    input: OpenImportRequest,
    output: RequestOutcome,
    handle: ({ engine, input, actor }) => engine.requests.openImport(input, actor),
  }),
];

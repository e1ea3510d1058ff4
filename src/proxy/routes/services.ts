import { CodeRequest, CodeView } from '../../api/code.ts';
import { ComparisonQuery, ComparisonView, MomentQuery, MomentView } from '../../api/history.ts';
import { Paths } from '../../api/paths.ts';
import { RangeQuery } from '../../api/requests.ts';
import { FieldHistory, FieldQuery, ServedQuery, ServedView } from '../../api/served.ts';
import { ServiceView } from '../../api/views.ts';
import { CodeBasis } from '../../api/working-copy.ts';
import { asAllowed, readerOf, withinSight } from '../authorize.ts';
import { keyIn, type Route, route, serviceIn } from '../route.ts';

const SERVICE = '/services/:provider/:id';
const itsViewer = { role: 'viewer', scope: keyIn } as const;

export const SERVICE_ROUTES: readonly Route[] = [
  route({
    ...itsViewer,
    method: 'GET',
    path: SERVICE,
    summary: "One service's report, episodes, observations, events and repairs",
    input: RangeQuery,
    output: ServiceView,
    handle: async (call) => {
      const view = await call.engine.views.service(serviceIn(call), call.input, readerOf(call));
      return asAllowed(view, view.report, call);
    },
  }),
  route({
    ...itsViewer,
    method: 'GET',
    path: `${SERVICE}/configuration`,
    summary: 'What it serves, masked, as its latest scan read it, and where that differs from state',
    input: ServedQuery,
    output: ServedView,
    handle: (call) => call.engine.views.served(serviceIn(call), call.input),
  }),
  route({
    ...itsViewer,
    method: 'GET',
    path: `${SERVICE}/field-history`,
    summary: 'Who changed one field, when, and from what to what',
    input: FieldQuery,
    output: FieldHistory,
    handle: (call) => call.engine.history.field(serviceIn(call), call.input),
  }),
  route({
    ...itsViewer,
    method: 'GET',
    path: `${SERVICE}/moment`,
    summary: 'Its report as it was at an instant',
    input: MomentQuery,
    output: MomentView,
    handle: (call) => call.engine.history.moment(serviceIn(call), call.input.at),
  }),
  route({
    ...itsViewer,
    method: 'GET',
    path: `${SERVICE}/comparison`,
    summary: 'What changed between two instants, or two versions such as v12',
    queue: 'scans',
    input: ComparisonQuery,
    output: ComparisonView,
    handle: (call) => call.engine.history.compare(serviceIn(call), call.input),
  }),
  route({
    ...itsViewer,
    method: 'POST',
    path: `${SERVICE}/code`,
    summary: 'The code that keeps live values. It changes nothing',
    queue: 'scans',
    input: CodeRequest,
    output: CodeView,
    handle: (call) => call.engine.code.view(serviceIn(call), withinSight(call)),
  }),
  route({
    ...itsViewer,
    method: 'GET',
    path: `${SERVICE}/code-basis`,
    summary: 'Its report and its masked resources, from which `driftline keep` patches a working copy',
    queue: 'scans',
    output: CodeBasis,
    handle: (call) => call.engine.code.basis(serviceIn(call)),
  }),
  route({
    ...itsViewer,
    method: 'POST',
    path: `${SERVICE}/unmatched`,
    summary: 'Which of the given path globs match no field in state. It changes nothing',
    queue: 'scans',
    input: Paths,
    output: Paths,
    handle: (call) => call.engine.views.unmatched(serviceIn(call), call.input),
  }),
];

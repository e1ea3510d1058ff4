import { AuditExportQuery, AuditQuery, AuditView } from '../../api/audit.ts';
import { ImportsView } from '../../api/code.ts';
import { FleetChanges, FleetChangesQuery } from '../../api/fleet-changes.ts';
import { ExportQuery, NameQuery, RangeQuery, ScanRequest } from '../../api/requests.ts';
import { FleetTimeline, FleetView, ServiceList } from '../../api/views.ts';
import { WriteAccessView } from '../../api/write-access.ts';
import { serviceKey } from '../../core/diff/report.ts';
import { fleetFor, visibleTo } from '../authorize.ts';
import { auditFile, episodesFile } from '../downloads.ts';
import { type Route, route } from '../route.ts';

const FILES = ['application/json', 'text/csv'];

/** Each answers with as much of the fleet as the caller may see. */
const anyViewer = { method: 'GET', role: 'viewer', scope: 'filtered' } as const;

export const FLEET_ROUTES: readonly Route[] = [
  {
    ...anyViewer,
    path: '/fleet',
    summary: 'Every service, worst first, with scan progress and coverage',
    output: FleetView,
    handle: fleetFor,
  },
  route({
    ...anyViewer,
    path: '/fleet/changes',
    summary: 'The same with a summary, and a run of [start, length, checkedAt] for the rows that an earlier answer had',
    input: FleetChangesQuery,
    output: FleetChanges,
    handle: async (call) => call.engine.views.revisions.changes(call.input, await fleetFor(call)),
  }),
  {
    ...anyViewer,
    path: '/stream',
    summary: 'Server-sent events that say what to ask for again',
    output: ['text/event-stream'],
    handle: ({ stream }) => stream?.() ?? {},
  },
  route({
    ...anyViewer,
    path: '/timeline',
    summary: 'Open episodes over time',
    input: RangeQuery,
    output: FleetTimeline,
    handle: async (call) => call.engine.views.timeline(call.input, await visibleTo(call)),
  }),
  route({
    ...anyViewer,
    path: '/episodes',
    summary: 'Exports episodes',
    input: ExportQuery,
    output: FILES,
    handle: async (call) =>
      episodesFile(await call.engine.views.episodes(call.input, await visibleTo(call)), call.input.format),
  }),
  route({
    ...anyViewer,
    path: '/audit',
    summary: 'The audit log, newest first, 500 entries a page',
    input: AuditQuery,
    output: AuditView,
    handle: async (call) => call.engine.views.audit(call.input, await visibleTo(call)),
  }),
  route({
    ...anyViewer,
    path: '/audit/export',
    summary: 'Every audit entry that matches, oldest first',
    input: AuditExportQuery,
    output: FILES,
    handle: async (call) =>
      auditFile(await call.engine.views.wholeAudit(call.input, await visibleTo(call)), call.input.format),
  }),
  route({
    ...anyViewer,
    path: '/services',
    summary: 'The services in the states that have this name or id',
    queue: 'scans',
    input: NameQuery,
    output: ServiceList,
    handle: async (call) => {
      const [services, visible] = [await call.engine.scanner.find(call.input.name), await visibleTo(call)];
      return { services: services.filter((service) => visible?.has(serviceKey(service)) ?? true) };
    },
  }),
  route({
    ...anyViewer,
    method: 'POST',
    path: '/scans',
    summary: 'Scans the fleet or one service, and answers when that is done. Concurrent requests share a scan',
    queue: 'scans',
    input: ScanRequest,
    output: FleetView,
    handle: (call) => call.engine.scanner.refresh(call.input.service).then(() => fleetFor(call)),
  }),
  {
    ...anyViewer,
    path: '/write-access',
    summary: 'The connections whose credentials cannot write, although repairs are allowed',
    queue: 'scans',
    output: WriteAccessView,
    handle: ({ engine }) => engine.writeAccess(),
  },
  {
    method: 'GET',
    path: '/imports',
    summary: 'Import blocks and commands for what is unmanaged',
    role: 'viewer',
    queue: 'scans',
    output: ImportsView,
    handle: ({ engine }) => engine.views.imports(),
  },
];

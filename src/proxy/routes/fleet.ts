import { AuditExportQuery, AuditQuery, AuditView } from '../../api/audit.ts';
import { ImportsView } from '../../api/code.ts';
import { EpisodeList } from '../../api/export.ts';
import { FleetOverview, FleetPage, FleetQuery, PageQuery, UnmanagedPage } from '../../api/fleet.ts';
import { EpisodesQuery, ExportQuery, NameQuery, RangeQuery, ScanRequest } from '../../api/requests.ts';
import { FleetTimeline, FleetView, ServiceList } from '../../api/views.ts';
import { WriteAccessView } from '../../api/write-access.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { overviewOf } from '../../engine/views/fleet-overview.ts';
import { pageOf } from '../../engine/views/fleet-page.ts';
import { fleetFor, readerOf, visibleTo } from '../authorize.ts';
import { auditFile, episodesFile } from '../downloads.ts';
import { type Route, route } from '../route.ts';

/** Refreshing a service also reads the most pressing of what belongs to it. Each costs calls of its own. */
const MOST_SHARED_READS = 10;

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
  {
    ...anyViewer,
    path: '/fleet/overview',
    summary: 'The counts of the whole fleet, with scan progress and faults',
    output: FleetOverview,
    handle: async (call) => overviewOf(await fleetFor(call)),
  },
  route({
    ...anyViewer,
    path: '/fleet/services',
    summary: 'A page of the services that match, with how many each filter would find',
    input: FleetQuery,
    output: FleetPage,
    handle: async (call) => {
      const cdnLabels = new Map(call.engine.views.connections().map(({ provider, label }) => [provider, label]));
      return pageOf(await fleetFor(call), call.input, cdnLabels);
    },
  }),
  {
    ...anyViewer,
    path: '/fleet/names',
    summary: 'The name and id of every service',
    output: ServiceList,
    handle: async (call) => ({
      services: (await fleetFor(call)).services.map(({ provider, id, name }) => ({ provider, id, name })),
    }),
  },
  route({
    ...anyViewer,
    path: '/fleet/unmanaged',
    summary: 'A page of what the accounts hold and no state does',
    input: PageQuery,
    output: UnmanagedPage,
    handle: async (call) => {
      const [{ unmanaged }, { offset, limit }] = [await fleetFor(call), call.input];
      return { services: unmanaged.slice(offset, offset + limit), found: unmanaged.length };
    },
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
    path: '/timeline/episodes',
    summary: 'The most pressing of the episodes in a range, and how many there are',
    input: EpisodesQuery,
    output: EpisodeList,
    handle: async (call) => call.engine.views.timelineEpisodes(call.input, await visibleTo(call)),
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
    summary: 'The services in the states that have this name or id, or else this hostname or live name',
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
    handle: async (call) => {
      const { service, limit } = call.input;
      const { scanner, views } = call.engine;
      const shared = service ? await views.sharedBy(service, readerOf(call)) : [];
      await Promise.all([service, ...shared.slice(0, MOST_SHARED_READS)].map((one) => scanner.refresh(one)));
      const fleet = await fleetFor(call);
      return { ...fleet, services: fleet.services.slice(0, limit), unmanaged: fleet.unmanaged.slice(0, limit) };
    },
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

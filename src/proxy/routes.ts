// The API. A route validates its input and calls the engine; it exists only by being listed here with a role.

import type { z } from 'zod';
import { AuditExportQuery, AuditQuery } from '../api/audit.ts';
import { CodeRequest } from '../api/code.ts';
import { CauseRequest } from '../api/demo.ts';
import { ComparisonQuery, MomentQuery } from '../api/history.ts';
import { HoldRequest, ReleaseRequest, StandbyRequest } from '../api/holds.ts';
import { TestRequest } from '../api/notifications.ts';
import { Paths } from '../api/paths.ts';
import {
  AcceptRequest,
  ConfirmRequest,
  ExportQuery,
  NameQuery,
  PrepareRequest,
  RangeQuery,
  ScanRequest,
} from '../api/requests.ts';
import type { ReviewReceipt } from '../api/review.ts';
import { AcceptStateRequest } from '../api/sources.ts';
import type { SessionView } from '../api/views.ts';
import { ServiceRef } from '../core/report.ts';
import type { Engine } from '../engine/engine.ts';
import { Refusal } from '../engine/refusal.ts';
import { type DemoControls, onlyInDemo } from './demo-controls.ts';
import { auditFile, episodesFile } from './downloads.ts';
import { hasRole, type Identity, mayPush, type Role } from './identity.ts';
import { streamOf } from './stream.ts';

export interface Call {
  engine: Engine;
  identity: Identity;
  actor: string;
  /** Present only in a demo. */
  demo?: DemoControls;
  params: Record<string, string>;
  /** The query of a GET or the body of a POST, parsed. */
  input<T>(schema: z.ZodType<T>): T;
  /** The body of a PUT, which is a file. It is not read until this is called. */
  file(): Promise<Uint8Array>;
}

export interface Route {
  method: 'GET' | 'POST' | 'PUT';
  path: string;
  role: Role;
  /** Answers with a `Response`, or with what is to be sent as JSON. */
  handle(call: Call): Promise<object> | object;
}

export const ROUTES: readonly Route[] = [
  {
    method: 'GET',
    path: '/session',
    role: 'viewer',
    handle: ({ engine, actor, demo }): SessionView => ({
      actor,
      isDemo: demo !== undefined,
      connections: engine.connections(),
    }),
  },
  { method: 'GET', path: '/fleet', role: 'viewer', handle: ({ engine }) => engine.fleet() },
  {
    method: 'GET',
    path: '/timeline',
    role: 'viewer',
    handle: ({ engine, input }) => engine.timeline(input(RangeQuery)),
  },
  {
    method: 'GET',
    path: '/services/:provider/:id',
    role: 'viewer',
    handle: ({ engine, params, input }) => engine.service(ServiceRef.parse(params), input(RangeQuery)),
  },
  {
    method: 'GET',
    path: '/services/:provider/:id/moment',
    role: 'viewer',
    handle: ({ engine, params, input }) => engine.history.moment(ServiceRef.parse(params), input(MomentQuery).at),
  },
  {
    method: 'GET',
    path: '/services/:provider/:id/comparison',
    role: 'viewer',
    handle: ({ engine, params, input }) => engine.history.compare(ServiceRef.parse(params), input(ComparisonQuery)),
  },
  {
    method: 'POST',
    path: '/services/:provider/:id/code',
    role: 'viewer',
    handle: ({ engine, params, input }) => engine.code(ServiceRef.parse(params), input(CodeRequest)),
  },
  {
    method: 'POST',
    path: '/services/:provider/:id/unmatched',
    role: 'viewer',
    handle: ({ engine, params, input }) => engine.unmatched(ServiceRef.parse(params), input(Paths)),
  },
  { method: 'GET', path: '/imports', role: 'viewer', handle: ({ engine }) => engine.imports() },
  { method: 'GET', path: '/stream', role: 'viewer', handle: ({ engine, demo }) => streamOf((demo ?? engine).updates) },
  {
    method: 'GET',
    path: '/episodes',
    role: 'viewer',
    handle: async ({ engine, input }) =>
      episodesFile(await engine.episodes(input(ExportQuery)), input(ExportQuery).format),
  },
  { method: 'GET', path: '/holds', role: 'viewer', handle: ({ engine }) => engine.holds.view() },
  {
    method: 'POST',
    path: '/holds',
    role: 'operator',
    handle: ({ engine, input, actor }) => engine.holds.place(input(HoldRequest), actor),
  },
  {
    method: 'POST',
    path: '/holds/:id/release',
    role: 'operator',
    handle: ({ engine, params: { id = '' }, input, actor }) => engine.holds.release(id, input(ReleaseRequest), actor),
  },
  {
    method: 'POST',
    path: '/services/:provider/:id/standby',
    role: 'operator',
    handle: ({ engine, params, input, actor }) =>
      engine.holds.setStandby(ServiceRef.parse(params), input(StandbyRequest), actor).then(() => ({})),
  },
  { method: 'GET', path: '/notifications', role: 'viewer', handle: ({ engine }) => engine.notifier.view() },
  {
    method: 'POST',
    path: '/notifications/test',
    role: 'operator',
    handle: ({ engine, input, actor }) => engine.notifier.test(input(TestRequest), actor),
  },
  {
    method: 'GET',
    path: '/audit',
    role: 'viewer',
    handle: ({ engine, input }) => engine.audit(input(AuditQuery)),
  },
  {
    method: 'GET',
    path: '/audit/export',
    role: 'viewer',
    handle: async ({ engine, input }) =>
      auditFile(await engine.wholeAudit(input(AuditExportQuery)), input(AuditExportQuery).format),
  },
  {
    method: 'GET',
    path: '/services',
    role: 'viewer',
    handle: ({ engine, input }) => engine.find(input(NameQuery).name),
  },
  {
    method: 'POST',
    path: '/scans',
    role: 'viewer',
    handle: ({ engine, input }) => engine.refresh(input(ScanRequest).service).then(() => engine.fleet()),
  },
  {
    method: 'POST',
    path: '/episodes/:id/accept',
    role: 'operator',
    handle: ({ engine, params: { id = '' }, input, actor }) =>
      engine.accept(id, input(AcceptRequest).reason, actor).then(() => ({})),
  },
  {
    method: 'POST',
    path: '/repairs',
    role: 'operator',
    handle: ({ engine, input, actor }) => engine.repairs.prepare(input(PrepareRequest), actor),
  },
  {
    method: 'GET',
    path: '/repairs/:id',
    role: 'viewer',
    handle: ({ engine, params: { id = '' } }) => engine.repairs.get(id),
  },
  {
    method: 'POST',
    path: '/repairs/:id/confirm',
    role: 'operator',
    handle: ({ engine, params: { id = '' }, input, actor }) => engine.repairs.confirm(id, input(ConfirmRequest), actor),
  },
  {
    method: 'POST',
    path: '/repairs/:id/cancel',
    role: 'operator',
    handle: ({ engine, params: { id = '' }, actor }) => engine.repairs.cancel(id, actor),
  },
  {
    method: 'POST',
    path: '/repairs/:id/check',
    role: 'operator',
    handle: ({ engine, params: { id = '' } }) => engine.repairs.check(id),
  },
  {
    method: 'POST',
    path: '/repairs/:id/undo',
    role: 'operator',
    handle: ({ engine, params: { id = '' }, actor }) => engine.repairs.prepareUndo(id, actor),
  },
  { method: 'GET', path: '/sources', role: 'viewer', handle: ({ engine }) => engine.sources() },
  { method: 'GET', path: '/write-access', role: 'viewer', handle: ({ engine }) => engine.writeAccess.view() },
  { method: 'POST', path: '/sources/test', role: 'operator', handle: ({ engine }) => engine.diagnose() },
  { method: 'POST', path: '/states/accept', role: 'operator', handle: settleState },
  { method: 'PUT', path: '/states/:name{.+}', role: 'pipeline', handle: pushState },
  { method: 'GET', path: '/reviews', role: 'viewer', handle: ({ engine }) => engine.reviews.list() },
  {
    method: 'GET',
    path: '/reviews/:id',
    role: 'viewer',
    handle: ({ engine, params: { id = '' } }) => engine.reviews.get(id),
  },
  { method: 'PUT', path: '/reviews/:name{.+}', role: 'pipeline', handle: submitPlan },
  { method: 'GET', path: '/demo', role: 'viewer', handle: ({ demo }) => onlyInDemo(demo).view() },
  {
    method: 'POST',
    path: '/demo/causes',
    role: 'operator',
    handle: ({ demo, input }) => onlyInDemo(demo).cause(input(CauseRequest).cause),
  },
  { method: 'POST', path: '/demo/reset', role: 'operator', handle: ({ demo }) => onlyInDemo(demo).reset() },
];

async function settleState({ engine, input, actor }: Call): Promise<object> {
  const { name, reason, revision } = input(AcceptStateRequest);
  await engine.states.settle(name, reason, actor, revision);
  return engine.sources();
}

/** A pipeline's token may not read, so it gets only a receipt. */
async function pushState({ engine, identity, params: { name = '' }, file }: Call): Promise<object> {
  if (!mayPush(identity, name))
    throw new Refusal(
      'forbidden',
      'This token is not bound to a state of that name. Check `states` in the configuration.',
    );
  const { format, resources, warnings } = await engine.states.push(name, await file(), identity.name);
  return hasRole(identity, 'viewer') ? engine.sources() : { name, format, supportedCount: resources.length, warnings };
}

async function submitPlan({ engine, actor, params: { name = '' }, file }: Call): Promise<ReviewReceipt> {
  const { id, verdict, hazardCount, worst } = await engine.reviews.submit(name, await file(), actor);
  return { id, verdict, hazardCount, severity: worst?.severity };
}

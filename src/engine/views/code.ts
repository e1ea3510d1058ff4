import type { CodeRequest, CodeView, ImportsView } from '../../api/code.ts';
import { unique } from '../../core/collections.ts';
import { type ServiceRef, serviceKey } from '../../core/diff/report.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { Resource } from '../../core/value/resource.ts';
import { withSecretPaths } from '../access/policy.ts';
import { importsFor } from '../code/imports.ts';
import { codeFor } from '../code/snippets.ts';
import { Refusal } from '../refusal.ts';
import { connectionOf } from '../scan/connections.ts';
import { unmanagedIn } from '../scan/scan-account.ts';
import { resourcesIn } from '../states/resources.ts';
import { isStale } from './standing.ts';
import type { ViewContext } from './view-context.ts';

const STALE = 'The last scan is too old to trust, so these may no longer be the live values.';

export async function codeView(
  ref: ServiceRef,
  { subjects }: CodeRequest,
  viewContext: ViewContext,
  mask: Mask,
): Promise<CodeView> {
  const { store, connections } = viewContext;
  const service = await store.services.get(serviceKey(ref));
  const connection = service && connectionOf(connections, service.report);
  if (!connection) throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
  // What a state once marked as sensitive stays masked, as it does in a scan.
  const resources = resourcesOf(viewContext, mask).map((resource) =>
    withSecretPaths(resource, service.secretPaths.get(resource.key) ?? [], mask),
  );
  const { snippets, notes } = codeFor({ report: service.report, provider: connection.provider, resources, subjects });
  return { snippets, notes: isStale(service, viewContext) ? [STALE, ...notes] : notes };
}

export async function importsView(viewContext: ViewContext, mask: Mask): Promise<ImportsView> {
  const { store, connections, scanner } = viewContext;
  const managed = new Set((await store.services.all()).map(({ report }) => serviceKey(report)));
  const surveys = connections.flatMap((connection) => scanner.scanStatusOf(connection).last ?? []);
  const providers = unique(connections.map(({ provider }) => provider));
  return { imports: importsFor(unmanagedIn(surveys, managed), providers, resourcesOf(viewContext, mask)) };
}

function resourcesOf({ stateSet }: ViewContext, mask: Mask): Resource[] {
  return stateSet ? resourcesIn(stateSet, mask) : [];
}

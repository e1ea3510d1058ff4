// Whether a property serves, from its group's list and as little else as will do.
import { outageReport, type Raised } from '../../core/outage.ts';
import type { ServiceReport } from '../../core/report.ts';
import type { ManagedService } from '../provider.ts';
import { type Context, readAsset } from './asset-reader.ts';
import { comparePart, isBucket } from './compare-parts.ts';
import { activationFindings } from './findings.ts';
import { identityOf } from './recognise.ts';
import type { Asset } from './rest/schemas.ts';
import { ownerOf, standingOf } from './standing.ts';

export async function outageOf(
  service: ManagedService,
  asset: Asset,
  context: Context,
): Promise<ServiceReport | undefined> {
  const isOff = asset.productionVersion === undefined;
  const raised = await (isOff ? whyOff(service, asset, context) : emptiedBuckets(service, context));
  if (!raised.some(({ severity }) => severity === 'critical')) return undefined;
  return outageReport(identityOf(service, asset.name), service.resources, 'no', raised);
}

/** Only its activations tell a property that was switched off from one that never reached production. */
async function whyOff(service: ManagedService, asset: Asset, context: Context): Promise<Raised[]> {
  const live = await readAsset(asset, [], context);
  const standing = standingOf(service, live);
  const resource = (ownerOf(service, standing) ?? service.resources[0])?.key ?? '';
  return activationFindings(service, live, standing, context.now).map((finding) => ({ ...finding, resource }));
}

async function emptiedBuckets({ resources }: ManagedService, context: Context): Promise<Raised[]> {
  const buckets = await Promise.all(resources.filter(isBucket).map((bucket) => comparePart(bucket, context)));
  return buckets.flatMap(({ key, findings }) => findings.map((finding) => ({ ...finding, resource: key })));
}

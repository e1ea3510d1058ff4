// Whether a property serves, from its group's list and as little else as will do.

import { mayHaveLost } from '../../core/hostnames.ts';
import { outageReport, type Raised } from '../../core/outage.ts';
import type { ManagedService, ServingCheck } from '../provider.ts';
import { type Context, readAsset } from './asset-reader.ts';
import { comparePart, isBucket } from './compare-parts.ts';
import { activationFindings } from './findings.ts';
import { productionBuckets, readHostnames } from './hostnames.ts';
import { identityOf } from './recognise.ts';
import type { Asset } from './rest/schemas.ts';
import { ownerOf, standingOf } from './standing.ts';

export async function outageOf(service: ManagedService, asset: Asset, context: Context): Promise<ServingCheck> {
  const { resources } = service;
  const isOff = asset.productionVersion === undefined;
  const buckets = isOff ? [] : await Promise.all(resources.filter(isBucket).map((one) => comparePart(one, context)));
  const raised = isOff
    ? await whyOff(service, asset, context)
    : buckets.flatMap(({ key, findings }) => findings.map((finding) => ({ ...finding, resource: key })));
  const identity = identityOf(service, asset.name);
  if (raised.some(({ severity }) => severity === 'critical'))
    return { report: outageReport(identity, resources, 'no', raised) };
  const hostnames = readHostnames(productionBuckets(resources, buckets));
  return mayHaveLost(hostnames) ? { report: outageReport(identity, resources, 'yes', []), hostnames } : {};
}

/** Only its activations tell a property that was switched off from one that never reached production. */
async function whyOff(service: ManagedService, asset: Asset, context: Context): Promise<Raised[]> {
  const live = await readAsset(asset, [], context);
  const standing = standingOf(service, live);
  const resource = (ownerOf(service, standing) ?? service.resources[0])?.key ?? '';
  return activationFindings(service, live, standing, context.now).map((finding) => ({ ...finding, resource }));
}

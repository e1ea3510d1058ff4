// Whether a property serves, from its group's list and as little else as will do.

import { mayHaveLost } from '../../../core/diff/hostnames.ts';
import { outageReport, type Raised } from '../../../core/diff/outage.ts';
import type { ManagedService, ServingCheck } from '../../provider.ts';
import type { Activation, Asset } from '../api/schemas.ts';
import { productionBuckets, readHostnames } from '../compare/hostnames.ts';
import { comparePart, isBucket } from '../compare/parts.ts';
import { ownerOf, standingOf } from '../compare/standing.ts';
import { identityOf } from '../kinds/index.ts';
import { type Context, readAsset } from '../read/asset-reader.ts';
import { activationFindings } from './index.ts';

export async function outageOf(service: ManagedService, asset: Asset, context: Context): Promise<ServingCheck> {
  const { resources } = service;
  const isOff = asset.productionVersion === undefined;
  const buckets = isOff ? [] : await Promise.all(resources.filter(isBucket).map((one) => comparePart(one, context)));
  const raised = isOff
    ? await whyOff(service, asset, context)
    : buckets.flatMap(({ key, findings }) => findings.map((finding) => ({ ...finding, resource: key })));
  const identity = identityOf(service, asset.name);
  if (raised.some(isCritical)) return { report: outageReport(identity, resources, 'no', raised) };
  const hostnames = readHostnames(productionBuckets(resources, buckets));
  return mayHaveLost(hostnames) ? { report: outageReport(identity, resources, 'yes', []), hostnames } : {};
}

/** Where state does not say that it has served, only its activations tell whether it was switched off or never on. */
async function whyOff(service: ManagedService, asset: Asset, context: Context): Promise<Raised[]> {
  const findingsGiven = (activations: Activation[]): Raised[] => {
    const standing = standingOf(service, { asset, activations });
    const resource = (ownerOf(service, standing) ?? service.resources[0])?.key ?? '';
    const findings = activationFindings(service, { asset, activations }, standing, context.now);
    return findings.map((finding) => ({ ...finding, resource }));
  };
  const byState = findingsGiven([]);
  return byState.some(isCritical) ? byState : findingsGiven((await readAsset(asset, {}, context)).activations);
}

function isCritical({ severity }: Raised): boolean {
  return severity === 'critical';
}

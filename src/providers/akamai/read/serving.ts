import type { Raised } from '../../../core/diff/outage.ts';
import type { ReadContext, ServingReading } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import type { Activation, Asset } from '../api/schemas.ts';
import { productionBuckets, readHostnames } from '../compare/hostnames.ts';
import { ownerOf, versionRolesOf } from '../compare/version-roles.ts';
import { activationFindings } from '../findings/index.ts';
import { isBucket } from '../kinds/index.ts';
import { readHistory, stampOf } from './asset-reader.ts';

export async function servingOf(service: ManagedService, asset: Asset, context: ReadContext): Promise<ServingReading> {
  const stamp = stampOf(asset);
  if (asset.productionVersion === undefined)
    return { stamp, serving: 'no', raised: await whyOff(service, asset, context) };
  const buckets = await Promise.all(
    service.resources.filter(isBucket).flatMap((bucket) => context.comparePlain(bucket, service) ?? []),
  );
  const raised = buckets.flatMap(({ key, findings }) => findings.map((finding) => ({ ...finding, resource: key })));
  if (raised.some(isCritical)) return { stamp, serving: 'no', raised };
  return { stamp, serving: 'yes', hostnames: readHostnames(productionBuckets(service.resources, buckets)) };
}

/** Where state does not say that it has served, only its activations tell whether it was switched off or never on. */
async function whyOff(service: ManagedService, asset: Asset, context: ReadContext): Promise<Raised[]> {
  const findingsGiven = (activations: readonly Activation[]): Raised[] => {
    const roles = versionRolesOf(service, { asset, activations });
    const resource = (ownerOf(service, roles) ?? service.resources[0])?.key ?? '';
    const findings = activationFindings(service, { asset, activations }, roles, context.clock.now());
    return findings.map((finding) => ({ ...finding, resource }));
  };
  const byState = findingsGiven([]);
  return byState.some(isCritical)
    ? byState
    : findingsGiven((await readHistory(asset, context, context.servingHttp)).activations);
}

function isCritical({ severity }: Raised): boolean {
  return severity === 'critical';
}

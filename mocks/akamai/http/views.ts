import type { Activation, Asset, Owned, Rollout, Version } from '../model.ts';
import { fallbackInfo } from '../rules/fallback.ts';
import { activationStatus, activeVersion, hasSucceeded, isInProgress, versionStatus } from '../rules/status.ts';
import { getVersion } from '../rules/versions.ts';
import { ACCOUNT_ID } from '../store.ts';
import type { Call } from './call.ts';

export function instant(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+/, '');
}

export function ownerView({ contractId, groupId }: Pick<Owned, 'contractId' | 'groupId'>): object {
  return { accountId: ACCOUNT_ID, contractId, groupId };
}

export function nameView({ kind, id, name, includeType }: Asset): object {
  return { [`${kind}Id`]: id, [`${kind}Name`]: name, includeType };
}

/** Of a property, the answers about its rules and hostnames have the id alone. */
export function holderView(asset: Asset): object {
  return { ...ownerView(asset), ...(asset.kind === 'include' ? nameView(asset) : { propertyId: asset.id }) };
}

export function assetView(asset: Asset, now: number): object {
  const propertyType = asset.bucket ? 'HOSTNAME_BUCKET' : 'TRADITIONAL';
  return {
    ...ownerView(asset),
    ...nameView(asset),
    assetId: asset.assetId,
    latestVersion: asset.versions.length,
    stagingVersion: activeVersion(asset, 'STAGING', now),
    productionVersion: activeVersion(asset, 'PRODUCTION', now),
    ...(asset.kind === 'include' ? { propertyType: 'INCLUDE' } : { propertyType, note: getVersion(asset).note }),
  };
}

export function versionView(asset: Asset, version: Version, now: number): object {
  return {
    [`${asset.kind}Version`]: version.number,
    updatedByUser: version.updatedByUser,
    updatedDate: instant(version.updatedAt),
    productionStatus: versionStatus(asset, version.number, 'PRODUCTION', now),
    stagingStatus: versionStatus(asset, version.number, 'STAGING', now),
    etag: version.etags.version,
    productId: asset.productId,
    ruleFormat: version.ruleFormat,
    note: version.note,
  };
}

export function rolloutView(asset: Asset, rollout: Rollout, now: number): object {
  return {
    ...nameView(asset),
    network: rollout.network,
    submitDate: instant(rollout.submittedAt),
    updateDate: instant(isInProgress(rollout, now) ? rollout.submittedAt : rollout.endsAt),
    note: rollout.note,
    notifyEmails: rollout.notifyEmails,
  };
}

/** Names no submitter, because Akamai does not. */
export function activationView(asset: Asset, activation: Activation, { now, store }: Call): object {
  const status = activationStatus(asset, activation, now);
  return {
    [activation.id.startsWith('atv_') ? 'activationId' : 'includeActivationId']: activation.id,
    ...rolloutView(asset, activation, now),
    [`${asset.kind}Version`]: activation.version,
    activationType: activation.type,
    status,
    useFastFallback: store.settings.showsFastFallback ? activation.isFastFallback : undefined,
    fmaActivationState: hasSucceeded(activation, now) ? 'steady' : 'received',
    fallbackInfo: fallbackInfo(asset, activation, now),
    failureCause: status === 'FAILED' ? 'The network rejected the configuration.' : undefined,
  };
}

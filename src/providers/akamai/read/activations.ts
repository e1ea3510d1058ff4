// What a list of activations, newest first, says about a network.

import { unique } from '../../../core/collections.ts';
import { HOUR } from '../../../core/time/clock.ts';
import { kindOf } from '../api/client.ts';
import type { Activation, Asset } from '../api/schemas.ts';
import type { Network } from '../ids.ts';

/** Terraform gives up on an activation after this long. */
export const STUCK_AFTER_MS = 1.5 * HOUR;

const TOOK_EFFECT = ['ACTIVE', 'INACTIVE', 'DEACTIVATED'];

/** As much of a property or include as says what each network serves. */
export interface ActivatedAsset {
  asset: Asset;
  activations: readonly Activation[];
}

export function isUnderWay({ status }: Pick<Activation, 'status'>): boolean {
  return ![...TOOK_EFFECT, 'ABORTED', 'FAILED'].includes(status);
}

export function tookEffect({ status }: Activation): boolean {
  return TOOK_EFFECT.includes(status);
}

export function on(network: Network, activations: readonly Activation[]): Activation[] {
  return activations.filter((activation) => activation.network === network);
}

/** The record that is in force. A finished deactivation has the status ACTIVE too. */
export function inForce(network: Network, activations: readonly Activation[]): Activation | undefined {
  return on(network, activations)
    .filter(({ status }) => status === 'ACTIVE')
    .sort((a, b) => b.updateDate - a.updateDate)[0];
}

export function listedVersion(asset: Asset, network: Network): number | undefined {
  return network === 'PRODUCTION' ? asset.productionVersion : asset.stagingVersion;
}

export function activeVersion(network: Network, { asset, activations }: ActivatedAsset): number | undefined {
  return inForce(network, activations)?.activationType === 'DEACTIVATE' ? undefined : listedVersion(asset, network);
}

export function underWayOn(network: Network, { activations }: ActivatedAsset): Activation | undefined {
  return on(network, activations).find(isUnderWay);
}

/** The versions that a network has served, the latest first. */
export function servedVersions(network: Network, activations: readonly Activation[]): number[] {
  const effective = on(network, activations).filter(tookEffect);
  return unique(effective.map(({ version }) => version));
}

/** Its own status cannot tell a version that was superseded from one that was never activated. */
export function isFrozen(version: number, activations: readonly Activation[]): boolean {
  return activations.some((activation) => activation.version === version && tookEffect(activation));
}

/** The version that Akamai can still return to within seconds. It has no such request for an include. */
export function fallbackVersion(network: Network, live: ActivatedAsset, now: number): number | undefined {
  if (kindOf(live.asset.id) === 'includes') return undefined;
  const info = inForce(network, live.activations)?.fallbackInfo;
  return info?.canFastFallback && (info.fastFallbackExpirationTime ?? 0) * 1000 > now
    ? (info.fallbackVersion ?? undefined)
    : undefined;
}

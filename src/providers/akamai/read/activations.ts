// What a list of activations, newest first, says about a network.

import { unique } from '../../../core/collections.ts';
import { HOUR } from '../../../core/time/clock.ts';
import { kindOf } from '../api/client.ts';
import type { Activation, Asset } from '../api/schemas.ts';
import type { Network } from '../ids.ts';

/** Terraform gives up on an activation after this long. */
export const STUCK_AFTER_MS = 1.5 * HOUR;

const TOOK_EFFECT = ['ACTIVE', 'INACTIVE', 'DEACTIVATED'];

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

export function activeVersion(asset: Asset, network: Network, activations: readonly Activation[]): number | undefined {
  return inForce(network, activations)?.activationType === 'DEACTIVATE' ? undefined : listedVersion(asset, network);
}

/** The versions that a network has served, the latest first. */
export function servedVersions(network: Network, activations: readonly Activation[]): number[] {
  return unique(
    on(network, activations)
      .filter(tookEffect)
      .map(({ version }) => version),
  );
}

/** Its own status cannot tell a version that was superseded from one that was never activated. */
export function isFrozen(version: number, activations: readonly Activation[]): boolean {
  return activations.some((activation) => activation.version === version && tookEffect(activation));
}

/** The version that Akamai can still return to within seconds. It has no such request for an include. */
export function fallbackVersion(
  network: Network,
  { asset, activations }: { asset: Asset; activations: readonly Activation[] },
  now: number,
): number | undefined {
  if (kindOf(asset.id) === 'includes') return undefined;
  const info = inForce(network, activations)?.fallbackInfo;
  return info?.canFastFallback && (info.fastFallbackExpirationTime ?? 0) * 1000 > now
    ? (info.fallbackVersion ?? undefined)
    : undefined;
}

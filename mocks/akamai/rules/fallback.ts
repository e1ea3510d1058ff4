import type { Activation, Asset } from '../model.ts';
import { currentActivation, hasSucceeded } from './status.ts';
import { getVersion } from './versions.ts';

const WINDOW_MS = 3_600_000;
export const FAST_FALLBACK_MS = 5000;

export interface FallbackInfo {
  readonly fastFallbackAttempted: boolean;
  readonly fallbackVersion: number;
  readonly canFastFallback: boolean;
  /** Epoch seconds, like the expiration time. */
  readonly steadyStateTime: number;
  readonly fastFallbackExpirationTime: number;
  readonly fastFallbackRecoveryState: null;
}

/** Only a finished activation that replaced another version has something to fall back to. */
export function fallbackInfo(asset: Asset, activation: Activation, now: number): FallbackInfo | undefined {
  const { previousVersion, version, network, endsAt } = activation;
  if (activation.type !== 'ACTIVATE' || previousVersion === null || !hasSucceeded(activation, now)) return undefined;
  const next = asset.activations
    .slice(asset.activations.indexOf(activation) + 1)
    .find((later) => later.network === network);
  return {
    fastFallbackAttempted: next?.isFastFallback ?? false,
    fallbackVersion: previousVersion,
    canFastFallback:
      currentActivation(asset, network, now) === activation &&
      !activation.isFastFallback &&
      now < endsAt + WINDOW_MS &&
      hostnamesOf(asset, version) === hostnamesOf(asset, previousVersion),
    steadyStateTime: Math.floor(endsAt / 1000),
    fastFallbackExpirationTime: Math.floor((endsAt + WINDOW_MS) / 1000),
    fastFallbackRecoveryState: null,
  };
}

function hostnamesOf(asset: Asset, version: number): string {
  return getVersion(asset, version)
    .hostnames.map(({ cnameFrom, cnameTo }) => `${cnameFrom}>${cnameTo}`)
    .sort()
    .join();
}

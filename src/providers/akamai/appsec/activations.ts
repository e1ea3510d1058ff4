// What a configuration's activations say. Every list of them is newest first.

import { unique } from '../../../core/collections.ts';
import type { Network } from '../ids.ts';
import type { Activation, Config } from './schemas.ts';

export function on(network: Network, activations: readonly Activation[]): Activation[] {
  return activations.filter((one) => one.network === network);
}

/** `DEACTIVATED` may mark a deactivation, or an activation that was replaced. Its version has served either way. */
export function tookEffect({ status }: Activation): boolean {
  return status === 'ACTIVATED' || status === 'DEACTIVATED';
}

export function hasFailed({ status }: Activation): boolean {
  return /FAILED|CANCELLED|ABORTED/.test(status);
}

/** Only the newest can be, so a record that Akamai never closed blocks nothing for ever. */
export function underWayOn(network: Network, activations: readonly Activation[]): Activation | undefined {
  const [newest] = on(network, activations);
  return newest && /PROGRESS|PENDING|RECEIVED|EXPEDITED|NEW/.test(newest.status) ? newest : undefined;
}

/** Those that production has had, the latest first. */
export function servedVersions({ productionVersion }: Config, activations: readonly Activation[]): number[] {
  const recorded = on('PRODUCTION', activations).filter(tookEffect);
  return unique([...(productionVersion ? [productionVersion] : []), ...recorded.map(({ version }) => version)]);
}

export function isFrozen(version: number, config: Config, activations: readonly Activation[]): boolean {
  const isActive = version === config.productionVersion || version === config.stagingVersion;
  return isActive || activations.some((one) => one.version === version && tookEffect(one));
}

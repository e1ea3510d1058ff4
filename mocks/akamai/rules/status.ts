import type { Activation, Asset, Network, Rollout } from '../model.ts';

/** Each takes a quarter of the activation's time. */
const PHASES = ['PENDING', 'ZONE_1', 'ZONE_2', 'ZONE_3'];

export function isInProgress({ outcome, endsAt }: Rollout, now: number): boolean {
  return outcome === 'hang' || (outcome !== 'abort' && now < endsAt);
}

export function hasSucceeded({ outcome, endsAt }: Rollout, now: number): boolean {
  return outcome === 'succeed' && now >= endsAt;
}

/** The last activation or deactivation to have taken effect on a network. */
export function currentActivation(asset: Asset, network: Network, now: number): Activation | undefined {
  return asset.activations.findLast((activation) => activation.network === network && hasSucceeded(activation, now));
}

export function activeVersion(asset: Asset, network: Network, now: number): number | null {
  const current = currentActivation(asset, network, now);
  return current?.type === 'ACTIVATE' ? current.version : null;
}

export function rolloutStatus(rollout: Rollout, now: number): string {
  const { outcome, submittedAt, endsAt } = rollout;
  if (!isInProgress(rollout, now)) return outcome === 'abort' ? 'ABORTED' : outcome === 'fail' ? 'FAILED' : 'ACTIVE';
  const share = outcome === 'hang' ? 0 : (now - submittedAt) / (endsAt - submittedAt);
  return PHASES[Math.floor(share * PHASES.length)] ?? 'PENDING';
}

/** A finished deactivation is ACTIVE too: only its type says that nothing is served. */
export function activationStatus(asset: Asset, activation: Activation, now: number): string {
  const isSuperseded =
    hasSucceeded(activation, now) && currentActivation(asset, activation.network, now) !== activation;
  return isSuperseded ? 'INACTIVE' : rolloutStatus(activation, now);
}

export function versionStatus(asset: Asset, version: number, network: Network, now: number): string {
  const pending = asset.activations.find((each) => each.network === network && isInProgress(each, now));
  if (pending?.version === version) return pending.type === 'ACTIVATE' ? 'PENDING' : 'PENDING_DEACTIVATION';
  const current = currentActivation(asset, network, now);
  if (current?.version !== version) return 'INACTIVE';
  return current.type === 'ACTIVATE' ? 'ACTIVE' : 'DEACTIVATED';
}

export function isFrozen(asset: Asset, version: number, now: number): boolean {
  return asset.activations.some(
    (each) => each.version === version && (isInProgress(each, now) || hasSucceeded(each, now)),
  );
}

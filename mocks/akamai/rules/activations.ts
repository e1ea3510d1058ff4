import { AkamaiError } from '../errors.ts';
import type { Activation, Asset, Outcome } from '../model.ts';
import { digest, type Store } from '../store.ts';
import { fallbackInfo } from './fallback.ts';
import { activationStatus, activeVersion, currentActivation, isInProgress } from './status.ts';
import { errorsOf, hostnameErrorsOf } from './validation.ts';
import { getVersion } from './versions.ts';

export type ActivationRequest = Pick<
  Activation,
  'version' | 'network' | 'type' | 'isFastFallback' | 'note' | 'notifyEmails'
>;

/** The rules that hold for the API and the console alike. */
export function assertCanStart(store: Store, asset: Asset, request: ActivationRequest): void {
  const { version, network, type } = request;
  const now = store.clock.now();
  const { rules, hostnames } = getVersion(asset, version);
  if (asset.activations.some((each) => each.network === network && isInProgress(each, now))) {
    throw new AkamaiError(422, 'activation/still-pending', `Another activation on ${network} has not finished.`);
  }
  const isActive = activeVersion(asset, network, now) === version;
  if (type === 'DEACTIVATE') {
    if (isActive) return;
    throw new AkamaiError(
      422,
      `deactivation/not-active-in-${network.toLowerCase()}`,
      `Version ${version} is not active.`,
    );
  }
  if (isActive)
    throw new AkamaiError(422, 'activation/already-activated', `Version ${version} is already active on ${network}.`);
  const errors = [...errorsOf(asset, rules), ...hostnameErrorsOf(hostnames)];
  if (errors.length > 0)
    throw new AkamaiError(400, 'activation/validation-errors', `Version ${version} has errors.`, { errors });
  if (request.isFastFallback) assertCanFallBack(asset, request, now);
}

function assertCanFallBack(asset: Asset, { network, version }: ActivationRequest, now: number): void {
  const current = currentActivation(asset, network, now);
  const info = current && fallbackInfo(asset, current, now);
  if (info?.canFastFallback && info.fallbackVersion === version) return;
  throw new AkamaiError(
    422,
    'activation/fast-fallback-unavailable',
    `There is no fast fallback to version ${version}.`,
  );
}

export function startActivation(
  store: Store,
  asset: Asset,
  request: ActivationRequest,
  durationMs: number,
  outcome: Outcome,
): Activation {
  const now = store.clock.now();
  const id = store.nextId('atv');
  const activation = {
    ...request,
    id: asset.kind === 'include' && store.settings.includeActivationIds === 'uuid' ? uuidFor(id) : id,
    previousVersion: activeVersion(asset, request.network, now),
    submittedAt: now,
    endsAt: now + durationMs,
    outcome,
  };
  asset.activations.push(activation);
  return activation;
}

export function uuidFor(seed: string): string {
  return (digest(`${seed} high`) + digest(`${seed} low`)).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function cancelActivation(store: Store, asset: Asset, activation: Activation): void {
  const now = store.clock.now();
  const status = activationStatus(asset, activation, now);
  if (status !== 'PENDING') {
    throw new AkamaiError(
      422,
      'activation-cancellation/unprocessable-status',
      `An activation that is ${status} cannot be cancelled.`,
    );
  }
  activation.outcome = 'abort';
  activation.endsAt = now;
}

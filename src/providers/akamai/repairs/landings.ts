// What became of a repair's activations, by its journal and Akamai's own list.
import type { Repair } from '../../../core/repair.ts';
import { resolveIntent } from '../../../core/step.ts';
import { on, tookEffect } from '../activations.ts';
import type { Activation } from '../rest/schemas.ts';
import { AkamaiIntent, type IntentOf } from './intents.ts';

/** An activation that a repair asked for, and that took effect. */
export type Landing = IntentOf<'activate'>;

/** The intents of the steps that may have reached Akamai. */
export function sentIntents({ plan, journal }: Repair): AkamaiIntent[] {
  return plan.steps
    .filter(({ id, wait }) => !wait && journal.some(({ step }) => step === id))
    .map(({ intent }) => AkamaiIntent.parse(resolveIntent(intent, journal)));
}

export function landingsOf(repair: Repair, activations: readonly Activation[]): Landing[] {
  const wasRefused = (landing: Landing): boolean =>
    repair.journal.some(
      ({ step, status }) => step === activationStepId(landing.network) && (status === 'failed' || status === 'asked'),
    );
  return sentIntents(repair)
    .filter((intent) => intent.op === 'activate')
    .filter((intent) => !wasRefused(intent))
    .filter((intent) => on(intent.network, activations).some((one) => answers(one, intent) && tookEffect(one)));
}

/** Whether this is the activation that the intent asks for, and not an earlier one of the same version. */
export function answers(activation: Activation, { version, seen }: Landing): boolean {
  return (
    activation.version === version &&
    activation.activationType === 'ACTIVATE' &&
    !seen.includes(activation.activationId)
  );
}

export function activationStepId(network: Landing['network']): string {
  return `activate-${network.toLowerCase()}`;
}

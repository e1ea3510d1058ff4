// What became of a repair's activations, by its journal and Akamai's own list.
import type { Repair } from '../../../core/repair/repair.ts';
import { type Done, resolveIntent } from '../../../core/repair/step.ts';
import type { Activation } from '../api/schemas.ts';
import { inWords } from '../ids.ts';
import { on, tookEffect } from '../read/activations.ts';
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

/** Akamai activates on no condition, so what an activation really replaced is known only afterwards. */
export function raceAheadOf(intent: IntentOf<'await-activation'>, activations: readonly Activation[]): Done {
  const { activation, network, version, replaces } = intent;
  const landed = on(network, activations).filter(tookEffect);
  const index = landed.findIndex(({ activationId }) => activationId === activation);
  const previous = index < 0 ? undefined : landed[index + 1];
  const replaced = previous?.activationType === 'ACTIVATE' ? previous.version : null;
  if (!previous || replaces === undefined || replaced === replaces || replaced === version) return {};
  const note =
    replaced === null
      ? `Someone deactivated it on ${inWords(network)} at the same moment, and activating v${version} switched it on again.`
      : `Someone activated v${replaced} on ${inWords(network)} at the same moment. v${version} is active now and does not have those changes.`;
  return { note, isWarning: true };
}

export function activationStepId(network: Landing['network']): string {
  return `activate-${network.toLowerCase()}`;
}

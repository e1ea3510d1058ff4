// The ops that put a version on a network.

import { z } from 'zod';
import { Failure, fallBackOn } from '../../../core/failure.ts';
import {
  type Answers,
  type Done,
  type Probe,
  StepGoesOn,
  StepHadNoEffect,
  StepRefused,
} from '../../../core/repair/step.ts';
import { SECOND } from '../../../core/time/clock.ts';
import { maskErrorText } from '../../../http/error-text.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import { NOT_SENT } from '../../kit/write/journal.ts';
import { type Op, op, type WriteContext } from '../../kit/write/ops.ts';
import { type AkamaiClient, activationPath, kindOf, pathOf, queryOf, VALIDATION_MS } from '../api/client.ts';
import { bodyOf, slugOf } from '../api/errors.ts';
import { activationIn } from '../api/links.ts';
import type { Activation } from '../api/schemas.ts';
import { inWords, type Network } from '../ids.ts';
import {
  activeVersion,
  fallbackVersion,
  isUnderWay,
  listedVersion,
  on,
  tookEffect,
  underWayOn,
} from '../read/activations.ts';
import { INTENTS, type IntentOf } from './intents.ts';
import { askIfNeeded, contactsFor, refusalIn, requireNotStopped } from './refusals.ts';

/** An include is validated together with every property that uses it. This follows that for half an hour. */
const VALIDATION = { everyMs: 10 * SECOND, reads: 180 };
const VALIDATING = 'Akamai is validating it against the properties that use it.';

const NOTE = 'Repair by Driftline';

const PROGRESS: Readonly<Record<string, string>> = {
  NEW: 'Akamai has the request.',
  PENDING: 'Pending. It can still be cancelled.',
  ZONE_1: 'Rolling out: zone 1 of 3.',
  ZONE_2: 'Rolling out: zone 2 of 3.',
  ZONE_3: 'Rolling out: zone 3 of 3.',
  PENDING_CANCELLATION: 'Being cancelled.',
};

type ActivationOp = 'activate' | 'await-activation';
type Activate = IntentOf<'activate'>;

export function activationOps(client: AkamaiClient, { writer, clock }: WriteContext): Record<ActivationOp, Op> {
  /** The requests for an include that Akamai has taken and not yet judged, each under its temporary id. */
  const validating = new Map<Network, { id: string; reads: number }>();

  async function activate(intent: Activate, { acknowledged, fields }: Answers): Promise<Done> {
    const { version, network, isFastFallback } = intent;
    const request = validating.get(network);
    if (request) return followValidation(intent, request, acknowledged);
    const before = await probeSubmitted(intent);
    if (before.result === 'done') return before;
    const notifyEmails = contactsFor(intent, fields);

    const { noncomplianceReason, otherNoncomplianceReason, ticketId } = fields;
    const complianceRecord =
      noncomplianceReason && network === 'PRODUCTION'
        ? { noncomplianceReason, otherNoncomplianceReason, ticketId }
        : undefined;
    const isInclude = kindOf(intent.id) === 'includes';
    const json = {
      ...(isInclude ? { includeVersion: version } : { propertyVersion: version, useFastFallback: isFastFallback }),
      network,
      notifyEmails,
      note: NOTE,
      acknowledgeAllWarnings: false,
      acknowledgeWarnings: acknowledged,
      complianceRecord,
    };
    const payload = { query: queryOf(intent), json, timeoutMs: VALIDATION_MS };
    const answer = await writer.write('POST', pathOf(intent, 'activations'), payload);
    if (answer.status === 400) askIfNeeded(answer, acknowledged);
    // These can come back although the activation has started.
    if (answer.status === 409 || answer.status === 422)
      throw new NoAnswer(
        `Akamai answered HTTP ${answer.status} (${maskErrorText(slugOf(answer).replace(/[/_-]/g, ' '))}).`,
      );
    const activation = activationIn(answer, `activate v${version} on ${inWords(network)}`);
    if (!isInclude) return { outputs: { activation } };
    validating.set(network, { id: activation, reads: 0 });
    throw new StepGoesOn(VALIDATING, {});
  }

  /** The request has been sent, so a read that fails is no reason to call it failed. */
  async function followValidation(
    intent: Activate,
    request: { id: string; reads: number },
    acknowledged: readonly string[],
  ): Promise<Done> {
    const [seen, listed] = await Promise.all([
      client.activation(intent, request.id).catch(fallBackOn(undefined)),
      client.activations(intent).catch(fallBackOn([])),
    ]);
    // The list has the id that lasts.
    const ours = oursAmong(listed, intent) ?? seen?.activation;
    const refusal = refusalIn(seen?.validation);
    if (ours || refusal) validating.delete(intent.network);
    if (ours) return { outputs: { activation: ours.activationId } };
    if (refusal) {
      askIfNeeded(refusal, acknowledged);
      throw new StepRefused(refusal.reason);
    }
    if (++request.reads >= VALIDATION.reads) throw new NoAnswer(VALIDATING);
    throw new StepGoesOn(VALIDATING, { pauseMs: VALIDATION.everyMs });
  }

  /** Finds the activation in the list if it was submitted, and refuses if anything else has happened on the network. */
  async function probeSubmitted(intent: Activate): Promise<Probe> {
    const { network, replaces } = intent;
    const [asset, activations] = await Promise.all([client.asset(intent), client.activations(intent)]);
    if (!asset) throw new StepRefused('It was deleted meanwhile.');
    const ours = oursAmong(activations, intent);
    if (ours) {
      validating.delete(network);
      const outputs = { activation: ours.activationId };
      // A version that the repair made is its own change, whoever activates it.
      return intent.seen.length > 0 && ours.note !== undefined && ours.note !== NOTE
        ? {
            result: 'done',
            outputs: { ...outputs, ...NOT_SENT },
            note: 'Someone else activated it first, so that is followed and nothing was sent.',
          }
        : {
            result: 'done',
            outputs,
            note: 'Akamai had recorded this activation, so it is followed and not sent again.',
          };
    }

    const rival = underWayOn(network, { asset, activations })?.version;
    if (rival !== undefined)
      throw new StepRefused(`Someone else's change to v${rival} is under way on ${inWords(network)}.`);
    const active = activeVersion(network, { asset, activations }) ?? null;
    if (active !== replaces)
      throw new StepRefused(
        `Someone ${active === null ? 'deactivated it' : `activated v${active}`} on ${inWords(network)} meanwhile.`,
      );
    if (intent.isFastFallback && fallbackVersion(network, { asset, activations }, clock.now()) !== intent.version)
      throw new StepRefused(
        `Akamai allows a fast fallback for only an hour after an activation, and no longer allows this one. Prepare a repair that activates v${intent.version} the usual way, which takes minutes.`,
      );
    return validating.has(network)
      ? { result: 'cannot-tell', reason: VALIDATING }
      : { result: 'not-done', reason: 'Akamai does not list the activation.' };
  }

  async function probeActive(intent: IntentOf<'await-activation'>): Promise<Probe> {
    const { version, network } = intent;
    const what = `The activation of v${version} on ${inWords(network)}`;
    const { activation, validation } = await client.activation(intent, intent.activation);
    const refusal = !activation && refusalIn(validation);
    if (refusal) throw new StepHadNoEffect(refusal.reason);
    if (!activation) return { result: 'cannot-tell', reason: 'Akamai does not show the activation.' };
    requireNotStopped(activation, what);
    // One that outlasts the wait may still end well, so it is never called failed.
    if (isUnderWay(activation)) return { result: 'cannot-tell', reason: PROGRESS[activation.status] ?? 'Under way.' };
    if (activation.status !== 'ACTIVE') throw new StepRefused(`${what} ended, and someone has replaced it already.`);
    const asset = await client.asset(intent);
    return asset && listedVersion(asset, network) === version
      ? { result: 'done', ...raceAheadOf(intent, await client.activations(intent)) }
      : { result: 'cannot-tell', reason: 'Active. Waiting for Akamai to list it as served.' };
  }

  async function cancel(intent: IntentOf<'await-activation'>): Promise<void> {
    const answer = await writer.write('DELETE', activationPath(intent, intent.activation), { query: queryOf(intent) });
    if (answer.status === 422 || answer.status === 400)
      throw new Failure('It is too late to cancel: Akamai has begun to roll it out.');
    bodyOf(answer, z.unknown(), 'cancel the activation');
  }

  return {
    activate: op(INTENTS.activate, { send: activate, probe: probeSubmitted }),
    'await-activation': op(INTENTS['await-activation'], { probe: probeActive, cancel }),
  };
}

function oursAmong(activations: readonly Activation[], intent: Activate): Activation | undefined {
  return activationsFor(intent, activations).find(({ status }) => status !== 'ABORTED');
}

/** Those that the intent asks for, and not an earlier one of the same version. */
export function activationsFor({ network, version, seen }: Activate, all: readonly Activation[]): Activation[] {
  return on(network, all).filter(
    (one) => one.version === version && one.activationType === 'ACTIVATE' && !seen.includes(one.activationId),
  );
}

/** Akamai activates on no condition, so what an activation really replaced is known only afterwards. */
function raceAheadOf(intent: IntentOf<'await-activation'>, activations: readonly Activation[]): Done {
  const { activation, network, version, replaces } = intent;
  const effective = on(network, activations).filter(tookEffect);
  const index = effective.findIndex(({ activationId }) => activationId === activation);
  const previous = index < 0 ? undefined : effective[index + 1];
  const replaced = previous?.activationType === 'ACTIVATE' ? previous.version : null;
  if (!previous || replaced === replaces || replaced === version) return {};
  const note =
    replaced === null
      ? `Someone deactivated it on ${inWords(network)} at the same moment, and activating v${version} switched it on again.`
      : `Someone activated v${replaced} on ${inWords(network)} at the same moment. v${version} is active now and does not have those changes.`;
  return { note, isWarning: true };
}

// The steps that put a version of a security configuration on production.

import { z } from 'zod';
import {
  type Answers,
  type Done,
  type Probe,
  type Step,
  StepHadNoEffect,
  StepRefused,
} from '../../../core/repair/step.ts';
import { HOUR, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { keysAt } from '../../../core/value/value.ts';
import { NOT_SENT } from '../../kit/write/journal.ts';
import { type Op, op, type Planned, typedStep, type WriteContext } from '../../kit/write/ops.ts';
import { contactsFor } from '../repair/refusals.ts';
import { hasFailed, on, tookEffect, underWayOn } from './activations.ts';
import { ANSWERS, API, AppsecClient } from './client.ts';
import { activationFor, type ReadConfig } from './live.ts';
import type { Activation, Config } from './schemas.ts';

const NOTE = 'Repair by Driftline';

export const ACTIVATE = 'activate-security-configuration';
const AWAIT = 'await-security-configuration';

export const Target = z.object({
  config: z.number(),
  version: z.number(),
  /** The version that must still be on production, or null for none. */
  replaces: z.number().nullable(),
  /** The records of this version on production that were there already. */
  seen: z.array(z.string()),
});
export type Target = z.infer<typeof Target>;

const INTENTS = { [ACTIVATE]: Target.extend({ contacts: z.array(z.string()) }), [AWAIT]: Target };
const step = typedStep<Planned<typeof INTENTS, never>>;

export function activationSteps({ live: { config, activations }, service }: ReadConfig, version: number): Step[] {
  const replaces = config.productionVersion ?? null;
  const seen = recordsOf({ version, seen: [] }, activations).map(({ id }) => String(id));
  const target = { config: config.id, version, replaces, seen };
  const contacts = keysAt(activationFor('PRODUCTION', service.resources)?.fields, 'notification_emails');
  return [
    step(
      'activate-production',
      `Check that production has not changed meanwhile, then activate v${version} there`,
      'POST /appsec/v1/activations',
      { op: ACTIVATE, ...target, contacts },
      // Akamai may take a request in, and record its activation only later.
      { takesEffect: replaces !== null, whenUnclear: { everyMs: 15 * SECOND, forMs: 5 * MINUTE } },
    ),
    step(
      'await-production',
      `Wait until v${version} is active on production`,
      `GET /appsec/v1/configs/${config.id}/activations`,
      { op: AWAIT, ...target },
      { wait: { everyMs: 10 * SECOND, forMs: 3 * HOUR } },
    ),
  ];
}

/** Those that the target asks for, and no earlier one of the same version. */
export function recordsOf(
  { version, seen }: Pick<Target, 'version' | 'seen'>,
  all: readonly Activation[],
): Activation[] {
  return on('PRODUCTION', all).filter((one) => one.version === version && !seen.includes(String(one.id)));
}

export function opsFor({ writer }: WriteContext): Record<keyof typeof INTENTS, Op> {
  const client = new AppsecClient(writer);

  async function read({ config: id }: Target): Promise<{ config: Config; activations: Activation[] }> {
    // In this order, an activation that ends between the two reads is still found in the records.
    const config = await client.config(id);
    if (!config) throw new StepRefused('It was deleted meanwhile.');
    return { config, activations: await client.activations(id) };
  }

  /** Finds the activation if it was submitted, and refuses if anything else has happened on production. */
  async function probeSubmitted(target: Target): Promise<Probe> {
    const { config, activations } = await read(target);
    const ours = recordsOf(target, activations).at(-1);
    if (ours?.note === NOTE)
      return { result: 'done', note: 'Akamai had recorded this activation, so it is followed and not sent again.' };
    if (ours) {
      const note = 'Someone else activated it first, so that is followed and nothing was sent.';
      return { result: 'done', outputs: NOT_SENT, note };
    }
    const rival = underWayOn('PRODUCTION', activations);
    if (rival) throw new StepRefused(`Someone else's change to v${rival.version} is under way on production.`);
    const active = config.productionVersion ?? null;
    if (active !== target.replaces)
      throw new StepRefused(`Someone ${active ? `activated v${active}` : 'deactivated it'} on production meanwhile.`);
    return { result: 'not-done', reason: 'Akamai does not list the activation.' };
  }

  async function activate(intent: z.infer<(typeof INTENTS)[typeof ACTIVATE]>, { fields }: Answers): Promise<Done> {
    const before = await probeSubmitted(intent);
    if (before.result === 'done') return before;
    const json = {
      action: 'ACTIVATE',
      network: 'PRODUCTION',
      note: NOTE,
      notificationEmails: contactsFor(intent, fields),
      activationConfigs: [{ configId: intent.config, configVersion: intent.version }],
    };
    // The answer names an activation, or only a request for one. The records have it either way.
    const answer = await writer.write('POST', [...API, 'activations'], { json });
    ANSWERS.bodyOf(answer, z.unknown(), `activate v${intent.version} on production`);
    return {};
  }

  async function probeActive(target: Target): Promise<Probe> {
    const { config, activations } = await read(target);
    const what = `The activation of v${target.version} on production`;
    const [ours] = recordsOf(target, activations);
    if (!ours) return { result: 'cannot-tell', reason: 'Akamai does not show the activation yet.' };
    if (hasFailed(ours))
      throw new StepHadNoEffect(`${what} failed, so what was there stays. Control Center has the cause.`);
    if (!tookEffect(ours)) return { result: 'cannot-tell', reason: 'Akamai is activating it.' };
    const [newest, previous] = on('PRODUCTION', activations).filter(tookEffect);
    if (newest !== ours || ours.status !== 'ACTIVATED')
      throw new StepRefused(`${what} ended, and someone has replaced it already.`);
    if (config.productionVersion !== target.version)
      return { result: 'cannot-tell', reason: 'Active. Waiting for Akamai to list it on production.' };
    // Akamai activates on no condition, so what this really replaced is known only now.
    if (!previous || previous.version === target.version || [previous.version, null].includes(target.replaces))
      return { result: 'done' };
    const note = `Someone activated v${previous.version} on production at the same moment. v${target.version} is active now and does not have those changes.`;
    return { result: 'done', note, isWarning: true };
  }

  return {
    [ACTIVATE]: op(INTENTS[ACTIVATE], { send: activate, probe: probeSubmitted }),
    [AWAIT]: op(INTENTS[AWAIT], { probe: probeActive }),
  };
}

// The steps that put a version on a network.
import { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import { redact } from '../../../core/placeholder.ts';
import {
  type Answers,
  type Done,
  type Probe,
  type Question,
  StepAsks,
  StepCancelled,
  StepRefused,
} from '../../../core/step.ts';
import { count } from '../../../core/words.ts';
import { maskErrorText } from '../../../gateway/error-text.ts';
import { type Answer, NoAnswer } from '../../../gateway/exchange.ts';
import type { Writer } from '../../../gateway/gateway.ts';
import { activeVersion, isUnderWay, listedVersion, on } from '../activations.ts';
import { bareId, inWords } from '../ids.ts';
import { bodyOf, slugOf } from '../rest/answers.ts';
import { AkamaiClient, activationPath, kindOf, pathOf, queryOf } from '../rest/client.ts';
import { Refusal } from '../rest/schemas.ts';
import type { IntentOf } from './intents.ts';
import { answers, raceAheadOf } from './landings.ts';

export const CONTACT: Question['fields'] = [{ name: 'contact', label: 'E-mail address to notify', isRequired: true }];

/** Driftline does not offer the reason NONE, which vouches for a peer review and tests. */
const COMPLIANCE: Question['fields'] = [
  {
    name: 'noncomplianceReason',
    label: 'Why the usual change process is skipped',
    options: ['EMERGENCY', 'NO_PRODUCTION_TRAFFIC', 'OTHER'],
    isRequired: true,
  },
  { name: 'otherNoncomplianceReason', label: 'The reason, if OTHER', isRequired: false },
  { name: 'ticketId', label: 'Ticket', isRequired: false },
];

const PROGRESS: Readonly<Record<string, string>> = {
  NEW: 'Akamai has the request.',
  PENDING: 'Pending. It can still be cancelled.',
  ZONE_1: 'Rolling out: zone 1 of 3.',
  ZONE_2: 'Rolling out: zone 2 of 3.',
  ZONE_3: 'Rolling out: zone 3 of 3.',
  PENDING_CANCELLATION: 'Being cancelled.',
};

export class Activating {
  readonly #writer: Writer;
  readonly #client: AkamaiClient;

  constructor(writer: Writer) {
    this.#writer = writer;
    this.#client = new AkamaiClient(writer);
  }

  async activate(intent: IntentOf<'activate'>, { acknowledged, fields }: Answers): Promise<Done> {
    const { version, network, isFastFallback } = intent;
    const before = await this.probeSubmitted(intent);
    if (before.result === 'done') return before;
    const notifyEmails = fields.contact ? [fields.contact] : intent.contacts;
    if (notifyEmails.length === 0)
      throw new StepAsks('Akamai needs an address to notify of the activation.', { fields: CONTACT });

    const { noncomplianceReason, otherNoncomplianceReason, ticketId } = fields;
    const complianceRecord =
      noncomplianceReason && network === 'PRODUCTION'
        ? { noncomplianceReason, otherNoncomplianceReason, ticketId }
        : undefined;
    const json = {
      [kindOf(intent.id) === 'includes' ? 'includeVersion' : 'propertyVersion']: version,
      network,
      notifyEmails,
      note: 'Repair by Driftline',
      useFastFallback: isFastFallback,
      acknowledgeAllWarnings: false,
      acknowledgeWarnings: acknowledged,
      complianceRecord,
    };
    const answer = await this.#writer.write('POST', pathOf(intent, 'activations'), { query: queryOf(intent), json });
    askIfNeeded(answer, acknowledged);
    // These can come back although the activation has started.
    if (answer.status === 409 || answer.status === 422)
      throw new NoAnswer(
        `Akamai answered HTTP ${answer.status} (${maskErrorText(slugOf(answer).replace(/[/_-]/g, ' '))}).`,
      );
    const link = z
      .object({ activationLink: z.string() })
      .safeParse(bodyOf(answer, z.unknown(), `activate v${version} on ${inWords(network)}`)).data?.activationLink;
    const activation = /\/activations\/([\w-]+)/.exec(link ?? '')?.[1];
    if (!activation) throw new NoAnswer("Akamai's answer did not name the activation.");
    return { outputs: { activation: bareId(activation) } };
  }

  /** Finds the activation in the list if it was submitted, and refuses if anything else has happened on the network. */
  async probeSubmitted(intent: IntentOf<'activate'>): Promise<Probe> {
    const { network, replaces } = intent;
    const [asset, all] = await Promise.all([this.#client.asset(intent), this.#client.activations(intent)]);
    if (!asset) throw new StepRefused('It was deleted meanwhile.');
    const activations = on(network, all);
    const ours = activations.find((one) => answers(one, intent) && one.status !== 'ABORTED');
    if (ours)
      return {
        result: 'done',
        outputs: { activation: ours.activationId },
        note: 'Akamai had recorded this activation, so it is followed and not sent again.',
      };

    const rival = activations.find(isUnderWay)?.version;
    if (rival !== undefined)
      throw new StepRefused(`Someone else's change to v${rival} is under way on ${inWords(network)}.`);
    const active = activeVersion(asset, network, all) ?? null;
    if (active !== replaces)
      throw new StepRefused(
        `Someone ${active === null ? 'deactivated it' : `activated v${active}`} on ${inWords(network)} meanwhile.`,
      );
    return { result: 'not-done', reason: 'Akamai does not list the activation.' };
  }

  async probeActive(intent: IntentOf<'await-activation'>): Promise<Probe> {
    const { version, network } = intent;
    const what = `The activation of v${version} on ${inWords(network)}`;
    const activation = await this.#client.activation(intent, intent.activation);
    if (!activation) return { result: 'cannot-tell', reason: 'Akamai does not show the activation.' };
    if (activation.status === 'ABORTED') throw new StepCancelled(`${what} was cancelled, so what was there stays.`);
    if (activation.status === 'FAILED')
      throw new StepRefused(`${what} failed, so what was there stays. Control Center has the cause.`);
    // One that outlasts the wait may still end well, so it is never called failed.
    if (isUnderWay(activation)) return { result: 'cannot-tell', reason: PROGRESS[activation.status] ?? 'Under way.' };
    if (activation.status !== 'ACTIVE') throw new StepRefused(`${what} ended, and someone has replaced it already.`);
    const asset = await this.#client.asset(intent);
    return asset && listedVersion(asset, network) === version
      ? { result: 'done', ...raceAheadOf(intent, await this.#client.activations(intent)) }
      : { result: 'cannot-tell', reason: 'Active. Waiting for Akamai to list it as served.' };
  }

  async cancel(intent: IntentOf<'await-activation'>): Promise<void> {
    const answer = await this.#writer.write('DELETE', activationPath(intent, intent.activation), {
      query: queryOf(intent),
    });
    if (answer.status === 422 || answer.status === 400)
      throw new Failure('It is too late to cancel: Akamai has begun to roll it out.');
    bodyOf(answer, z.unknown(), 'cancel the activation');
  }
}

function askIfNeeded(answer: Answer, acknowledged: readonly string[]): void {
  if (answer.status !== 400) return;
  const slug = slugOf(answer);
  if (slug.endsWith('missing-compliance-record'))
    throw new StepAsks('This account needs a compliance record for production.', { fields: COMPLIANCE });
  if (slug.endsWith('bad-notifyemails'))
    throw new StepAsks('Akamai does not accept the address to notify.', { fields: CONTACT });
  const warnings = (Refusal.safeParse(answer.body).data?.warnings ?? []).flatMap(({ messageId, detail, title }) =>
    messageId && !acknowledged.includes(messageId) ? [{ id: messageId, text: maskWarning(detail ?? title ?? '') }] : [],
  );
  if (slug.endsWith('warnings-not-acknowledged') && warnings.length > 0)
    throw new StepAsks(`Akamai has ${count(warnings.length, 'warning')} about this version.`, { warnings });
}

/** A warning has to be read to be acknowledged, so only what is shaped like a key is left out. */
function maskWarning(text: string): string {
  return redact(text)
    .replace(/[\w+/=-]{20,}/g, (word) => (/\d/.test(word) ? '…' : word))
    .slice(0, 1000);
}

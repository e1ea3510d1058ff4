// ARM has no compare-and-swap. So each write reads first, requires what was confirmed, and is read back afterwards.

import { Failure, fallBackOn } from '../../../core/failure.ts';
import { type Done, type Intent, type Probe, StepGoesOn, StepRefused } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { digestsIn, type Unmask } from '../../../core/secrets/secrets.ts';
import { type Clock, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { contentHash, type JsonObject } from '../../../core/value/json.ts';
import { type Group, group, keysAt, textAt } from '../../../core/value/value.ts';
import { type Answer, Throttled } from '../../../http/exchange.ts';
import type { Writer } from '../../../http/gateway.ts';
import type { StepRunner } from '../../provider.ts';
import {
  type ArmObject,
  describeProblem,
  isGone,
  isSuccess,
  type Operation,
  problemIn,
  refusal,
} from '../api/answers.ts';
import { type ArmClient, segmentsOf, versionFor } from '../api/client.ts';
import { type Layout, SHAPES } from '../fields/layouts.ts';
import { bodyFor } from '../fields/write.ts';
import { type Kind, referent, titleOf } from '../ids.ts';
import { isBusy } from '../read/live.ts';
import { readObject } from '../read/read-object.ts';
import { areInForce } from './changes.ts';
import { type Edit, edited } from './edits.ts';
import { AzureIntent, editsOf, type IntentOf, sealOf } from './intents.ts';
import { hasFailed, isRunning, Operations } from './operations.ts';

/** For a while after a domain was unlinked, deleting it is accepted and then fails. */
const STILL_REFERENCED = /referenced by partners/i;
const RETRY_DELETION = { everyMs: 5 * SECOND, forMs: 5 * MINUTE };
/** How long a read may lag behind an operation that has ended. */
const READ_LAG_MS = MINUTE;

/** What creating an object takes, and no compared field says. */
const NEW_OBJECT: Partial<Record<Layout, JsonObject>> = {
  endpoint: { location: 'global' },
  'batch-rule-set': { properties: { batchMode: true } },
};

const NO_OPERATION = { outputs: { operation: '' } };
const ALREADY_SO = { outputs: { operation: '', wasSent: false }, note: 'It was already so, and nothing was written.' };

interface Parts {
  writer: Writer;
  client: ArmClient;
  clock: Clock;
  mask: Mask;
  unmask: Unmask;
}

interface Found {
  arm: ArmObject;
  fields: Group;
  provisioning: string;
}

/** A deletion that is being tried until Azure lets go of its object. */
interface Deletion {
  deadline: number;
  attempts: number;
  /** The link of an attempt that was accepted, and may yet fail. */
  operation?: string;
}

export class AzureStepRunner implements StepRunner {
  readonly #parts: Parts;
  readonly #operations: Operations;
  /** The writes that were sent since a person last confirmed or continued. */
  readonly #sent = new Set<string>();
  readonly #deletions = new Map<string, Deletion>();
  #laggingSince: number | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#operations = new Operations(parts.client, parts.clock);
  }

  send(raw: Intent): Promise<Done> {
    const intent = AzureIntent.parse(raw);
    this.#laggingSince = undefined;
    if (intent.op === 'put') return this.#put(intent);
    if (intent.op === 'delete') return this.#delete(intent);
    throw new Error(`${intent.op} waits, and sends nothing`);
  }

  async probe(raw: Intent): Promise<Probe> {
    const intent = AzureIntent.parse(raw);
    if (intent.op === 'await-put' || intent.op === 'await-delete') return this.#follow(intent);
    if (intent.op === 'await-idle' && isRunning(await this.#operations.poll(''))) return underWay(intent);
    const found = await this.#read(intent);
    if (intent.op === 'await-idle') return isBusy(found?.provisioning) ? underWay(intent) : { result: 'done' };
    const hasArrived = intent.op === 'put' ? this.#holds(found, intent) : !found || found.provisioning === 'Deleting';
    return hasArrived
      ? { result: 'done', ...NO_OPERATION }
      : { result: 'not-done', reason: 'Azure does not show the change.' };
  }

  async #put(intent: IntentOf<'put'>): Promise<Done> {
    const { id, layout, references } = intent;
    const { writer, mask, unmask } = this.#parts;
    const edits = editsOf(intent);
    // Before the read, so that a slow state source does not widen the gap between that and the write.
    const secrets = await secretsFor(edits, unmask);
    const found = await this.#read(intent);
    if (this.#holds(found, intent))
      return this.#sent.has(contentHash(intent))
        ? { ...NO_OPERATION, note: 'The earlier try had arrived.' }
        : ALREADY_SO;
    requireAsConfirmed(intent, found, found ? sealOf(layout, found.fields, mask, edits) : null);

    const idOf = (kind: Kind, short: string): string => {
      const named = referent(id, kind, short);
      return (references.find(({ key }) => key === named.key) ?? named).path;
    };
    const turn = { from: found?.fields, to: edited(found?.fields ?? group([]), edits) };
    const base = found?.arm ?? NEW_OBJECT[layout] ?? {};
    const json = bodyFor(SHAPES[layout], base, turn, { mask, idOf, secrets });
    this.#sent.add(contentHash(intent));
    const answer = await writer.write('PUT', segmentsOf(id.path), { query: versionFor(id.kind), json });
    return { outputs: { operation: this.#accepted(answer, `write ${titleOf(id)}`) } };
  }

  async #delete(intent: IntentOf<'delete'>): Promise<Done> {
    const { id, layout } = intent;
    const { writer, clock, mask } = this.#parts;
    const key = contentHash(intent);
    const deletion = this.#deletions.get(key) ?? { deadline: clock.now() + RETRY_DELETION.forMs, attempts: 0 };
    this.#deletions.set(key, deletion);
    if (deletion.operation !== undefined) return this.#outcomeOf(deletion, deletion.operation, intent);
    if (clock.now() >= deletion.deadline)
      throw new Throttled(
        `Azure still holds a reference to ${titleOf(id)}, although nothing uses it. Continue in a few minutes.`,
      );

    const gone = this.#sent.has(key) ? NO_OPERATION : ALREADY_SO;
    const found = await this.#read(intent);
    if (!found || found.provisioning === 'Deleting') return gone;
    requireAsConfirmed(intent, found, sealOf(layout, found.fields, mask));
    this.#sent.add(key);
    deletion.attempts++;
    const answer = await writer.write('DELETE', segmentsOf(id.path), { query: versionFor(id.kind) });
    if (isGone(answer)) return gone;
    if (STILL_REFERENCED.test(problemIn(answer)?.message ?? '')) throw stillReferenced(intent, deletion);
    const operation = this.#accepted(answer, `delete ${titleOf(id)}`);
    return id.kind === 'custom-domain' ? this.#outcomeOf(deletion, operation, intent) : accepted(operation, deletion);
  }

  /** The write was accepted, so a poll that fails is no failure of this step: the next one goes on waiting. */
  async #outcomeOf(deletion: Deletion, link: string, intent: AzureIntent): Promise<Done> {
    const outcome = await this.#operations.poll(link).catch(fallBackOn<Operation>({ status: 'Unknown' }));
    const isAwaited = isRunning(outcome) && this.#parts.clock.now() < deletion.deadline;
    deletion.operation = isAwaited ? link : undefined;
    if (isAwaited) throw new StepGoesOn(`Azure is still working on ${titleOf(intent.id)}.`, { pauseMs: SECOND });
    if (hasFailed(outcome) && STILL_REFERENCED.test(outcome?.error?.message ?? ''))
      throw stillReferenced(intent, deletion);
    return accepted(link, deletion);
  }

  async #follow(intent: IntentOf<'await-put' | 'await-delete'>): Promise<Probe> {
    const subject = titleOf(intent.id);
    const operation = await this.#operations.poll(intent.operation);
    if (isRunning(operation)) return underWay(intent);
    if (hasFailed(operation))
      throw new StepRefused(
        `Azure accepted the change to ${subject}, and then failed it (${describeProblem(operation?.error)}).`,
      );
    const found = await this.#read(intent);
    if (isBusy(found?.provisioning)) return underWay(intent);
    if (!operation && found?.provisioning === 'Failed')
      throw new StepRefused(`Azure accepted the change to ${subject}, and then failed to provision it.`);
    if (intent.op === 'await-put' ? this.#holds(found, intent) : !found) return { result: 'done' };

    const now = this.#parts.clock.now();
    this.#laggingSince ??= now;
    if (now - this.#laggingSince < READ_LAG_MS)
      return { result: 'not-done', reason: 'Azure does not show the change yet.' };
    throw new StepRefused(
      `A fresh read of ${subject} does not show the change. Someone may have written it at the same time.`,
    );
  }

  #holds(found: Found | undefined, intent: IntentOf<'put' | 'await-put'>): boolean {
    const { layout } = intent;
    return found !== undefined && areInForce(editsOf(intent), { layout, fields: found.fields }, this.#parts.mask);
  }

  #accepted(answer: Answer, what: string): string {
    if (isSuccess(answer)) return this.#operations.begin(answer);
    throw new Failure(refusal(answer, what));
  }

  async #read({ id, layout }: AzureIntent): Promise<Found | undefined> {
    const arm = await this.#parts.client.get(id);
    if (!arm) return undefined;
    const { fields, provisioning, fault } = readObject(id, layout, arm, this.#parts.mask);
    if (fault) throw new Failure(fault);
    return { arm, fields, provisioning };
  }
}

function stillReferenced({ id }: AzureIntent, { attempts }: Deletion): StepGoesOn {
  return new StepGoesOn(`Azure still holds a reference to ${titleOf(id)}, so it is tried again.`, {
    pauseMs: RETRY_DELETION.everyMs * attempts,
  });
}

function accepted(operation: string, { attempts }: Deletion): Done {
  return { outputs: { operation }, note: attempts > 1 ? `Azure accepted it at attempt ${attempts}.` : undefined };
}

async function secretsFor(edits: readonly Edit[], unmask: Unmask): Promise<Map<string, string>> {
  const digests = edits.flatMap(({ to }) => digestsIn(to));
  if (digests.length === 0) return new Map();
  const plain = await unmask(group(digests.map((digest) => [digest, { kind: 'secret', digest }])));
  return new Map(keysAt(plain).map((digest) => [digest, textAt(plain, digest) ?? '']));
}

function requireAsConfirmed(
  { id, seal }: IntentOf<'put' | 'delete'>,
  found: Found | undefined,
  actual: string | null,
): void {
  if (actual !== seal)
    throw new StepRefused(
      `The ${titleOf(id)} changed after this repair was confirmed, so it was not written. Prepare the repair again.`,
    );
  // Like a 429, this had no effect and can be continued.
  if (isBusy(found?.provisioning))
    throw new Throttled(
      `Another change to ${titleOf(id)} is under way, so it was not written. Continue when that has ended.`,
    );
}

/** Not `not-done`: if time runs out, the operation may still succeed. */
function underWay({ id }: AzureIntent): Probe {
  return { result: 'cannot-tell', reason: `Azure is still working on ${titleOf(id)}.` };
}

// ARM has no compare-and-swap. So each write reads first, requires what was confirmed, and is read back afterwards.

import { Failure, fallBackOn } from '../../../core/failure.ts';
import { type Answers, type Done, type Probe, StepGoesOn, StepRefused } from '../../../core/repair/step.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { type Clock, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { contentHash, type JsonObject } from '../../../core/value/json.ts';
import { type Group, group } from '../../../core/value/value.ts';
import { type Answer, isSuccess, Throttled } from '../../../http/exchange.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { type GuardedWrite, guardedWrite, type Look } from '../../kit/write/guarded-write.ts';
import { type Op, op, type WriteContext } from '../../kit/write/ops.ts';
import type { Secrets } from '../../kit/write/reveal.ts';
import { type ArmClient, segmentsOf, versionFor } from '../api/client.ts';
import { describeProblem, isAbsent, problemIn, refusal } from '../api/errors.ts';
import type { ArmObject, Operation } from '../api/schemas.ts';
import { type Layout, SHAPES } from '../fields/layouts.ts';
import { bodyFor } from '../fields/write.ts';
import { type ArmId, type Kind, referent, titleOf } from '../ids.ts';
import { isBusy } from '../read/live.ts';
import { readObject } from '../read/read-object.ts';
import { areInForce } from './edits.ts';
import { deletionSeals, INTENTS, type IntentOf, sealOf } from './intents.ts';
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

interface ArmWriteContext extends WriteContext {
  client: ArmClient;
  clock: Clock;
  operations: Operations;
}

interface Found {
  arm: ArmObject;
  fields: Group;
  provisioning: string;
}

export function opsFor(context: WriteContext, client: ArmClient, clock: Clock): Record<keyof typeof INTENTS, Op> {
  const session = { ...context, client, clock, operations: new Operations(client, clock) };
  return {
    put: op(INTENTS.put, putting(session)),
    delete: op(INTENTS.delete, deleting(session)),
    'await-put': op(
      INTENTS['await-put'],
      following<IntentOf<'await-put'>>(session, (found, intent) => holds(found, intent, session)),
    ),
    'await-delete': op(
      INTENTS['await-delete'],
      following(session, (found) => !found),
    ),
    'await-idle': op(INTENTS['await-idle'], {
      async probe(intent) {
        const isWaiting =
          isRunning(await session.operations.poll('')) || isBusy((await read(intent, session))?.provisioning);
        return isWaiting ? underWay(intent.id) : { result: 'done' };
      },
    }),
  };
}

function putting(session: ArmWriteContext): GuardedWrite<IntentOf<'put'>> {
  const { writer, mask } = session;
  return sealedWrite(session, {
    isDone: (found, intent) => holds(found, intent, session),
    isSealed: ({ fields }, { layout, changes, seal }) => sealOf(layout, fields, mask, changes) === seal,
    async write(found, { id, layout, changes, references }, secrets) {
      const idOf = (kind: Kind, short: string): string => {
        const named = referent(id, kind, short);
        return (references.find(({ key }) => key === named.key) ?? named).path;
      };
      const turn = { from: found?.fields, to: withChanges(found?.fields ?? group([]), changes) };
      const json = bodyFor(SHAPES[layout], found?.arm ?? NEW_OBJECT[layout] ?? {}, turn, { mask, idOf, secrets });
      const answer = await writer.write('PUT', segmentsOf(id.path), { query: versionFor(id.kind), json });
      return { outputs: { operation: operationIn(answer, `write ${titleOf(id)}`, session) } };
    },
  });
}

/** A deletion is tried until Azure lets go of its object. */
function deleting(session: ArmWriteContext): GuardedWrite<IntentOf<'delete'>> {
  const { writer, mask, clock, operations } = session;
  /** The step that is being sent. `link` is that of an attempt that was accepted, and may yet fail. */
  let tries: { step: string; deadline: number; attempts: number; link?: string } = {
    step: '',
    deadline: 0,
    attempts: 0,
  };

  const again = (id: ArmId): StepGoesOn =>
    new StepGoesOn(`Azure still holds a reference to ${titleOf(id)}, so it is tried again.`, {
      pauseMs: RETRY_DELETION.everyMs * tries.attempts,
    });
  const accepted = (operation: string): Done => ({
    outputs: { operation },
    note: tries.attempts > 1 ? `Azure accepted it at attempt ${tries.attempts}.` : undefined,
  });

  /** The write was accepted, so a poll that fails is no failure of this step: the next one goes on waiting. */
  async function outcomeOf(link: string, id: ArmId): Promise<Done> {
    const outcome = await operations.poll(link).catch(fallBackOn<Operation>({ status: 'Unknown' }));
    const isAwaited = isRunning(outcome) && clock.now() < tries.deadline;
    tries.link = isAwaited ? link : undefined;
    if (isAwaited) throw new StepGoesOn(`Azure is still working on ${titleOf(id)}.`, { pauseMs: SECOND });
    if (hasFailed(outcome) && STILL_REFERENCED.test(outcome?.error?.message ?? '')) throw again(id);
    return accepted(link);
  }

  const attempt = sealedWrite<IntentOf<'delete'>>(session, {
    isDone: (found) => !found || found.provisioning === 'Deleting',
    isSealed: ({ fields }, { layout, seal }) => deletionSeals(layout, fields, mask).includes(seal),
    async write(_, { id }) {
      tries.attempts++;
      const answer = await writer.write('DELETE', segmentsOf(id.path), { query: versionFor(id.kind) });
      if (isAbsent(answer)) return 'needless';
      if (STILL_REFERENCED.test(problemIn(answer)?.message ?? '')) throw again(id);
      const link = operationIn(answer, `delete ${titleOf(id)}`, session);
      return id.kind === 'custom-domain' ? outcomeOf(link, id) : accepted(link);
    },
  });

  async function send(intent: IntentOf<'delete'>, answers: Answers): Promise<Done> {
    const step = contentHash(intent);
    if (step !== tries.step) tries = { step, deadline: clock.now() + RETRY_DELETION.forMs, attempts: 0 };
    if (tries.link !== undefined) return outcomeOf(tries.link, intent.id);
    if (clock.now() < tries.deadline) return attempt.send(intent, answers);
    throw new Throttled(
      `Azure still holds a reference to ${titleOf(intent.id)}, although nothing uses it. Continue in a few minutes.`,
    );
  }

  return { send, probe: attempt.probe };
}

interface Sealed<Parsed> {
  isDone(found: Found | undefined, intent: Parsed): boolean;
  isSealed(found: Found, intent: Parsed): boolean;
  write(found: Found | undefined, intent: Parsed, secrets: Secrets): ReturnType<Look['write']>;
}

/** An object is written whole, and only while its seal is the one that was confirmed. */
function sealedWrite<Parsed extends IntentOf<'put' | 'delete'>>(
  session: ArmWriteContext,
  sealed: Sealed<Parsed>,
): GuardedWrite<Parsed> {
  return guardedWrite({
    cdn: 'Azure',
    unmask: session.unmask,
    wanted: ({ id, changes }) => ({
      subject: titleOf(id),
      changes: [{ path: [] }],
      digests: changes.flatMap(({ to }) => digestsIn(to)),
    }),
    async look(intent) {
      const found = await read(intent, session);
      const isAsConfirmed = found ? sealed.isSealed(found, intent) : intent.seal === null;
      return {
        statusOf: () => (sealed.isDone(found, intent) ? 'done' : isAsConfirmed ? 'pending' : 'overtaken'),
        whenDone: { outputs: { operation: '' } },
        async write({ secrets }): ReturnType<Look['write']> {
          // Like a 429, this had no effect and can be continued.
          if (isBusy(found?.provisioning))
            throw new Throttled(
              `Another change to ${titleOf(intent.id)} is under way, so it was not written. Continue when that has ended.`,
            );
          return sealed.write(found, intent, secrets);
        },
      };
    },
  });
}

/** Waits for a write's operation to end, and then for a read to show its effect. */
function following<Parsed extends IntentOf<'await-delete'>>(
  session: ArmWriteContext,
  isShown: (found: Found | undefined, intent: Parsed) => boolean,
): Op<Parsed> {
  let laggingSince: number | undefined;
  return {
    async probe(intent): Promise<Probe> {
      const subject = titleOf(intent.id);
      const operation = await session.operations.poll(intent.operation);
      if (isRunning(operation)) return underWay(intent.id);
      if (hasFailed(operation))
        throw new StepRefused(
          `Azure accepted the change to ${subject}, and then failed it (${describeProblem(operation?.error)}).`,
        );
      const found = await read(intent, session);
      if (isBusy(found?.provisioning)) return underWay(intent.id);
      if (!operation && found?.provisioning === 'Failed')
        throw new StepRefused(`Azure accepted the change to ${subject}, and then failed to provision it.`);

      const now = session.clock.now();
      laggingSince = isShown(found, intent) ? undefined : (laggingSince ?? now);
      if (laggingSince === undefined) return { result: 'done' };
      if (now - laggingSince < READ_LAG_MS)
        return { result: 'not-done', reason: 'Azure does not show the change yet.' };
      throw new StepRefused(
        `A fresh read of ${subject} does not show the change. Someone may have written it at the same time.`,
      );
    },
  };
}

async function read(
  { id, layout }: IntentOf<'await-idle'>,
  { client, mask }: ArmWriteContext,
): Promise<Found | undefined> {
  const arm = await client.get(id);
  if (!arm) return undefined;
  const { fields, provisioning, fault } = readObject(id, layout, arm, mask);
  if (fault) throw new Failure(fault);
  return { arm, fields, provisioning };
}

function holds(
  found: Found | undefined,
  { layout, changes }: IntentOf<'put' | 'await-put'>,
  { mask }: ArmWriteContext,
): boolean {
  return found !== undefined && areInForce(changes, { layout, fields: found.fields }, mask);
}

function operationIn(answer: Answer, what: string, { operations }: ArmWriteContext): string {
  if (isSuccess(answer)) return operations.begin(answer);
  throw refusal(answer, what);
}

/** Not `not-done`: if time runs out, the operation may still succeed. */
function underWay(id: ArmId): Probe {
  return { result: 'cannot-tell', reason: `Azure is still working on ${titleOf(id)}.` };
}

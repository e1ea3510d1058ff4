// The steps of a list's repair. Akamai activates whatever a list holds at that moment, so each step goes ahead only
// while all of the list is as the operator saw it.

import { z } from 'zod';
import { Changes, type Done, type Probe, StepHadNoEffect, StepRefused } from '../../../core/repair/step.ts';
import { contentHash } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { type Group, isBlank, isGroup, isSet, type Value, valueAt } from '../../../core/value/value.ts';
import { NoAnswer } from '../../../http/exchange.ts';
import { type Guard, guardedWrite, type Look } from '../../kit/write/guarded-write.ts';
import { NOT_SENT } from '../../kit/write/journal.ts';
import { type Op, op, type WriteContext } from '../../kit/write/ops.ts';
import { inWords, NETWORKS, type Network } from '../ids.ts';
import { isUnderWay } from './activations.ts';
import type { ListApi, WholeList } from './list-api.ts';

const OnList = z.object({ id: z.string(), label: z.string() });

/** `before` and `after` are hashes of the list. */
export const WriteIntent = OnList.extend({
  edit: Changes,
  before: z.string(),
  after: z.string(),
  /** The networks that had the list just as it was, and so should have that again after an undo. */
  wasActive: z.array(z.enum(NETWORKS)),
});
const OnNetwork = OnList.extend({ network: z.enum(NETWORKS) });
const ActivateIntent = OnNetwork.extend({ content: z.string(), contacts: z.array(z.string()) });
const AwaitIntent = OnNetwork.extend({ version: z.number(), activation: z.number() });

/** It names the version that was activated, which a network list calls its sync point. */
const Started = z.object({ activationId: z.number(), syncPoint: z.number(), version: z.number() }).partial();

function raceOn(network: Network): Done {
  const note = `Someone edited the list at the same moment, and ${inWords(network)} gets their edit too.`;
  return { note, isWarning: true };
}

/** Each kind of list has its own, such as `write-network-list`. */
export function opNames({ kind }: ListApi): Record<'write' | 'awaitWrite' | 'activate' | 'awaitActive', string> {
  return {
    write: `write-${kind}`,
    awaitWrite: `await-${kind}`,
    activate: `activate-${kind}`,
    awaitActive: `await-${kind}-activation`,
  };
}

/** A field that is blank and one that is left out are the same to the API. */
export function hashOf(value: Value | undefined): string {
  const pruned = (one: Value): unknown => {
    if (!isGroup(one)) return isSet(one) ? one.members : one;
    const set = Object.entries(one.entries).filter(([, inner]) => !isBlank(inner));
    return Object.fromEntries(set.map(([key, inner]) => [key, pruned(inner)]));
  };
  return contentHash(value === undefined || isBlank(value) ? null : pruned(value));
}

export function contentOf({ writable }: ListApi, fields: Group): string {
  return contentHash(writable.map((name) => hashOf(valueAt(fields, name))));
}

export function opsFor(api: ListApi, { writer, mask, unmask }: WriteContext): Record<string, Op> {
  const { answers } = api;
  const contentIn = ({ values }: WholeList): string =>
    contentOf(api, normalise(api.table, values, { side: 'live', mask }));
  /** The networks to which this run may have sent an activation. */
  const tried = new Set<string>();

  const guard: Guard<z.infer<typeof WriteIntent>> = {
    cdn: answers.label,
    unmask,
    wanted: ({ label }) => ({ subject: label, changes: [{ path: [] }] }),
    async look({ id, label, edit: { changes }, before, after }): Promise<Look | undefined> {
      const [list, [first]] = [await api.find(writer, id), changes];
      if (!list || !first) return undefined;
      const content = contentIn(list);
      return {
        statusOf: () => (content === after ? 'done' : content === before ? 'pending' : 'overtaken'),
        async write(): Promise<Done> {
          const { method, path } = api.callFor(id, first);
          const answer = await writer.write(method, path, { json: api.bodyFor(changes, list) });
          // An earlier try or someone else has written since the last look. The probe tells which.
          if (answer.status === 409) throw new NoAnswer(`Akamai answered HTTP 409 for the ${label}.`);
          answers.bodyOf(answer, z.unknown(), `change the ${label}`);
          return {};
        },
      };
    },
  };

  /** Finds the activation if it has been asked for. Otherwise it answers with the version that is safe to activate. */
  async function look(
    intent: z.infer<typeof ActivateIntent>,
    ifEdited: string,
  ): Promise<{ version: number; found?: Done }> {
    const { id, label, network, content } = intent;
    const latest = await api.activationOn(writer, id, network);
    // Last, to leave the least time for an edit.
    const list = await api.find(writer, id);
    if (!list) throw new StepRefused(`Someone deleted the ${label} meanwhile.`);
    if (contentIn(list) !== content) throw new StepRefused(`Someone edited the ${label} meanwhile, and ${ifEdited}.`);
    const { version } = list;
    if (latest.version === version && ['ACTIVE', 'PENDING_ACTIVATION'].includes(latest.status))
      return { version, found: { outputs: { version, activation: latest.activationId ?? 0 } } };
    if (isUnderWay(latest.status))
      throw new StepRefused(`Someone else's change to the ${label} is under way on ${inWords(network)}.`);
    return { version };
  }

  async function activate(intent: z.infer<typeof ActivateIntent>): Promise<Done> {
    const { id, label, network, contacts } = intent;
    const { version, found } = await look(intent, 'activating it would put that edit in force');
    if (found && tried.has(network)) return found;
    if (found) return { outputs: { ...found.outputs, ...NOT_SENT }, note: 'It was so already, and nothing was sent.' };
    tried.add(network);
    const json = { ...api.activationBody(network), comments: 'Repair by Driftline', notificationRecipients: contacts };
    const answer = await writer.write('POST', api.activationPath(id, network), { json });
    if (answer.status === 409) throw new NoAnswer(`Akamai answered HTTP 409 for the ${label}.`);
    const body = answers.bodyOf(answer, z.unknown(), `activate the ${label}`);
    const { activationId = 0, syncPoint = version, version: taken = syncPoint } = Started.safeParse(body).data ?? {};
    return { outputs: { version: taken, activation: activationId }, ...(taken > version && raceOn(network)) };
  }

  async function probeSubmitted(intent: z.infer<typeof ActivateIntent>): Promise<Probe> {
    tried.add(intent.network);
    const { found } = await look(intent, 'the activation may have taken that edit along. Look in Control Center');
    return found
      ? { result: 'done', ...found }
      : { result: 'not-done', reason: 'Akamai does not show the activation.' };
  }

  async function probeActive({ id, network, version, activation }: z.infer<typeof AwaitIntent>): Promise<Probe> {
    const latest = await api.activationOn(writer, id, network);
    const { status, activationId = activation, version: active = 0 } = latest;
    const isOlder = activationId < activation || active < version;
    if (status === 'FAILED' && activationId >= activation)
      throw new StepHadNoEffect(`The activation on ${inWords(network)} failed. Control Center has the cause.`);
    // One that outlasts the wait may still end well, so it is never called failed.
    if (isOlder || !['ACTIVE', 'MODIFIED'].includes(status)) return { result: 'cannot-tell', reason: 'Under way.' };
    return { result: 'done', ...(active > version && raceOn(network)) };
  }

  const names = opNames(api);
  return {
    [names.write]: op(WriteIntent, guardedWrite(guard)),
    [names.awaitWrite]: op(WriteIntent, { probe: guardedWrite(guard).probe }),
    [names.activate]: op(ActivateIntent, { send: activate, probe: probeSubmitted }),
    [names.awaitActive]: op(AwaitIntent, { probe: probeActive }),
  };
}

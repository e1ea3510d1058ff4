// The ops that change a hostname bucket. It has no versions: a change goes live by itself.

import { formatPath, type NotCompared } from '../../../core/diff/difference.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Done, type Probe, StepRefused } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { type Group, isSameValue, valueAt } from '../../../core/value/value.ts';
import { guardedWrite, type Look } from '../../kit/write/guarded-write.ts';
import { type Op, op, type WriteContext } from '../../kit/write/ops.ts';
import { type AkamaiClient, type AssetRef, pathOf, queryOf, VALIDATION_MS } from '../api/client.ts';
import { bucketChangeIn } from '../api/links.ts';
import { HOSTNAME_BUCKET } from '../fields/tables.ts';
import { inWords, type Network, withPrefix } from '../ids.ts';
import { isUnderWay } from '../read/activations.ts';
import { readBucket } from '../read/bucket-reader.ts';
import { entriesFor, type Lookup, whyErasing, whyUnsendable } from './bucket-entries.ts';
import { INTENTS, type IntentOf } from './intents.ts';
import { contactsFor, requireNotStopped } from './refusals.ts';

interface LiveBucket {
  bucket: Group;
  unknownSettings: NotCompared[];
}

export async function bucketNow(
  client: AkamaiClient,
  at: AssetRef & { network: Network },
  mask: Mask,
): Promise<LiveBucket> {
  const raw = await readBucket(client, at, at.network);
  return { bucket: normalise(HOSTNAME_BUCKET, raw, { side: 'live', mask }), unknownSettings: raw.unknownSettings };
}

/** The first change whose value in the bucket is not the one on this side of it. */
export function firstUnlike(side: 'from' | 'to', changes: readonly Change[], bucket: Group): Change | undefined {
  return changes.find((change) => !isSameValue(valueAt(bucket, ...change.path), change[side]));
}

export function bucketOps(
  client: AkamaiClient,
  { writer, mask, unmask }: WriteContext,
): Record<'change-bucket' | 'await-bucket', Op> {
  /** Changes are read before hostnames, so that one that ends between the two reads shows in at least one. */
  async function look(intent: IntentOf<'change-bucket'>): Promise<Look> {
    const { network, note, entries } = intent;
    const underWay = (await client.bucketChanges(intent)).find((one) => one.network === network && isUnderWay(one));
    const live = await bucketNow(client, intent, mask);
    if (underWay && underWay.note !== note)
      throw new StepRefused(`Someone else's change to the hostnames is under way on ${inWords(network)}.`);
    const isDone = underWay || !firstUnlike('to', entries.changes, live.bucket);
    return {
      // Entries are sent whole, so a change that someone else has made part of goes no further.
      statusOf: (change) => (isDone ? 'done' : firstUnlike('from', [change], live.bucket) ? 'overtaken' : 'pending'),
      isOurs: underWay !== undefined,
      whenDone: {
        outputs: { activation: underWay?.hostnameActivationId ?? null },
        note: 'Akamai has this change, so it is not sent again.',
      },
      async write({ pending, answers }): Promise<Done> {
        const json = { network, note, notifyEmails: contactsFor(intent, answers.fields), ...patchFor(pending, live) };
        const payload = { query: queryOf(intent), json, timeoutMs: VALIDATION_MS };
        const answer = await writer.write('PATCH', pathOf(intent, 'hostnames'), payload);
        if (answer.status === 409)
          throw new StepRefused('An activation of the property is under way. Prepare this again when it has ended.');
        return { outputs: { activation: bucketChangeIn(answer, `change the hostnames on ${inWords(network)}`) } };
      },
    };
  }

  async function probeActive(intent: IntentOf<'await-bucket'>): Promise<Probe> {
    if (intent.activation !== null) {
      const change = await client.bucketChange(intent, intent.activation);
      if (!change) return { result: 'cannot-tell', reason: 'Akamai does not show the change.' };
      requireNotStopped(change, 'The change');
      if (isUnderWay(change)) return { result: 'cannot-tell', reason: 'Akamai is rolling it out.' };
    }
    const unlike = firstUnlike('to', intent.entries.changes, (await bucketNow(client, intent, mask)).bucket);
    return unlike
      ? { result: 'cannot-tell', reason: `The change has ended, but ${formatPath(unlike.path)} does not show it.` }
      : { result: 'done' };
  }

  const change = guardedWrite({
    cdn: 'Akamai',
    unmask,
    wanted: ({ network, entries }) => ({ subject: `the bucket on ${inWords(network)}`, changes: entries.changes }),
    look,
  });
  return {
    'change-bucket': op(INTENTS['change-bucket'], change),
    'await-bucket': op(INTENTS['await-bucket'], { probe: probeActive }),
  };
}

function patchFor(
  changes: readonly Change[],
  { bucket, unknownSettings }: LiveBucket,
): { add: object[]; remove: string[] } {
  const live: Lookup = (path) => valueAt(bucket, ...path);
  const lack = whyErasing(changes, unknownSettings) ?? whyUnsendable(changes, live);
  if (lack) throw new StepRefused(`${lack} Nothing was sent.`);
  return {
    add: entriesFor(changes, live).map(({ name, edgeHostname, certificate }) => ({
      cnameType: 'EDGE_HOSTNAME',
      cnameFrom: name,
      edgeHostnameId: withPrefix('ehn', edgeHostname),
      certProvisioningType: certificate,
    })),
    remove: changes.flatMap(({ path, to }) => (to === undefined ? (path[1] ?? []) : [])),
  };
}

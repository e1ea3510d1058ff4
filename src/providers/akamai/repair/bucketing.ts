// The steps that change a hostname bucket. It has no versions: a change goes live by itself.

import { formatPath, type NotCompared } from '../../../core/diff/difference.ts';
import type { Change } from '../../../core/repair/change.ts';
import {
  type Answers,
  type Done,
  type Probe,
  StepAsks,
  StepCancelled,
  StepRefused,
} from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { type Group, isSameValue, valueAt } from '../../../core/value/value.ts';
import type { Writer } from '../../../http/gateway.ts';
import { AkamaiClient, type AssetRef, pathOf, queryOf, VALIDATION_MS } from '../api/client.ts';
import { bucketChangeIn } from '../api/links.ts';
import { HOSTNAME_BUCKET } from '../fields/tables.ts';
import { inWords, type Network, withPrefix } from '../ids.ts';
import { isUnderWay } from '../read/activations.ts';
import { readBucket } from '../read/bucket-reader.ts';
import { entriesFor, type Lookup, whyErasing, whyUnsendable } from './bucket-entries.ts';
import type { IntentOf } from './intents.ts';
import { CONTACT } from './refusals.ts';

export interface LiveBucket {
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

export class Bucketing {
  readonly #writer: Writer;
  readonly #client: AkamaiClient;
  readonly #mask: Mask;
  /** Whether the change was sent since a person last confirmed or continued. */
  #wasSent = false;

  constructor(writer: Writer, mask: Mask) {
    this.#writer = writer;
    this.#client = new AkamaiClient(writer);
    this.#mask = mask;
  }

  async change(intent: IntentOf<'change-bucket'>, { fields }: Answers): Promise<Done> {
    const { network, note, entries } = intent;
    const { probe, live } = await this.#look(intent);
    if (probe.result === 'done')
      return this.#wasSent || probe.outputs?.activation
        ? probe
        : { outputs: { activation: null, wasSent: false }, note: 'It was so already, and nothing was sent.' };
    const notifyEmails = fields.contact ? [fields.contact] : intent.contacts;
    if (notifyEmails.length === 0)
      throw new StepAsks('Akamai needs an address to notify of the change.', { fields: CONTACT });

    const json = { network, note, notifyEmails, ...patchFor(entries.changes, live) };
    this.#wasSent = true;
    const answer = await this.#writer.write('PATCH', pathOf(intent, 'hostnames'), {
      query: queryOf(intent),
      json,
      timeoutMs: VALIDATION_MS,
    });
    if (answer.status === 409)
      throw new StepRefused('An activation of the property is under way. Prepare this again when it has ended.');
    return { outputs: { activation: bucketChangeIn(answer, `change the hostnames on ${inWords(network)}`) } };
  }

  async probeSubmitted(intent: IntentOf<'change-bucket'>): Promise<Probe> {
    return (await this.#look(intent)).probe;
  }

  async probeActive(intent: IntentOf<'await-bucket'>): Promise<Probe> {
    if (intent.activation !== null) {
      const change = await this.#client.bucketChange(intent, intent.activation);
      if (!change) return { result: 'cannot-tell', reason: 'Akamai does not show the change.' };
      if (change.status === 'ABORTED') throw new StepCancelled('The change was cancelled, so what was there stays.');
      if (change.status === 'FAILED')
        throw new StepRefused('The change failed, so what was there stays. Control Center has the cause.');
      if (isUnderWay(change)) return { result: 'cannot-tell', reason: 'Akamai is rolling it out.' };
    }
    const { bucket } = await bucketNow(this.#client, intent, this.#mask);
    const unlike = firstUnlike('to', intent.entries.changes, bucket);
    return unlike
      ? { result: 'cannot-tell', reason: `The change has ended, but ${formatPath(unlike.path)} does not show it.` }
      : { result: 'done' };
  }

  /** Changes are read before hostnames, so that one that ends between the two reads shows in at least one. */
  async #look(intent: IntentOf<'change-bucket'>): Promise<{ probe: Probe; live: LiveBucket }> {
    const { network, note, entries } = intent;
    const underWay = (await this.#client.bucketChanges(intent)).find(
      (one) => one.network === network && isUnderWay(one),
    );
    const live = await bucketNow(this.#client, intent, this.#mask);
    const { bucket } = live;
    if (underWay && underWay.note !== note)
      throw new StepRefused(`Someone else's change to the hostnames is under way on ${inWords(network)}.`);
    if (underWay || !firstUnlike('to', entries.changes, bucket)) {
      const outputs = { activation: underWay?.hostnameActivationId ?? null };
      return { live, probe: { result: 'done', outputs, note: 'Akamai has this change, so it is not sent again.' } };
    }
    const moved = firstUnlike('from', entries.changes, bucket);
    if (moved) throw new StepRefused(`Someone changed ${formatPath(moved.path)} meanwhile.`);
    return { live, probe: { result: 'not-done', reason: 'Akamai does not list the change.' } };
  }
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

import { z } from 'zod';
import { explain, Failure } from '../../../../core/failure.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { type Done, type Intent, type Probe, StepGoesOn, StepRefused } from '../../../../core/repair/step.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import type { Unmask } from '../../../../core/secrets/secrets.ts';
import { contentHash, type JsonObject } from '../../../../core/value/json.ts';
import { group, textAt, valueAt } from '../../../../core/value/value.ts';
import { NoAnswer } from '../../../../http/exchange.ts';
import type { Writer } from '../../../../http/gateway.ts';
import type { StepRunner } from '../../../provider.ts';
import { bodyOf } from '../../api/answers.ts';
import { FastlyClient } from '../../api/client.ts';
import { HOLDERS } from './holders/index.ts';
import { type Edit, editIn, listOfIndexes } from './intent.ts';
import { lookAt, pathsOf } from './look.ts';
import { fromState, withLiveKeys } from './secret-keys.ts';

export function versionlessRunner(writer: Writer, unmask: Unmask, mask: Mask): StepRunner {
  return new VersionlessRunner(writer, unmask, mask);
}

class VersionlessRunner implements StepRunner {
  readonly #writer: Writer;
  readonly #unmask: Unmask;
  readonly #mask: Mask;
  /** The writes that were sent since a person last confirmed or continued. */
  readonly #sent = new Set<string>();
  /** The writes of which an earlier try may have arrived. */
  readonly #inDoubt = new Set<string>();
  /** How many of a write's changes someone else had made before its first try. */
  readonly #madeByOthers = new Map<string, number>();

  constructor(writer: Writer, unmask: Unmask, mask: Mask) {
    this.#writer = writer;
    this.#unmask = unmask;
    this.#mask = mask;
  }

  async send(intent: Intent): Promise<Done> {
    const [edit, key] = [editIn(intent), contentHash(intent)];
    // Reading a state can be slow, so it comes before the last look.
    const plain = await this.#withSecrets(edit.changes);
    const { raw, pending } = await this.#look(edit);
    if (pending.size === 0)
      return this.#sent.has(key)
        ? { note: 'The earlier try had arrived.' }
        : { note: 'It was so already, and nothing was sent.', outputs: { wasSent: false } };

    const changes = withLiveKeys(
      plain.filter((_, index) => pending.has(index)),
      raw,
      this.#mask,
    );
    const already = edit.changes.length - changes.length;
    if (!this.#inDoubt.has(key) && already !== (this.#madeByOthers.get(key) ?? 0)) {
      // Journalled before anything is sent, since afterwards nothing tells them from this repair's own.
      this.#madeByOthers.set(key, already);
      const alreadySo = listOfIndexes([...edit.changes.keys()].filter((index) => !pending.has(index)));
      throw new StepGoesOn(`${already} of ${edit.changes.length} are so already.`, { outputs: { alreadySo } });
    }
    this.#sent.add(key);
    await this.#write({ place: edit.place, changes }, raw).catch((error) => {
      // A batch that is part done must stay in doubt, or it could not be rolled back.
      throw already > 0 && this.#inDoubt.has(key) ? new NoAnswer(explain(error)) : error;
    });
    return already > 0 ? { note: `${already} of ${edit.changes.length} were so already, and were not sent.` } : {};
  }

  async probe(intent: Intent): Promise<Probe> {
    const edit = editIn(intent);
    const { place, changes } = edit;
    const key = contentHash(intent);
    this.#inDoubt.add(key);
    const { pending } = await this.#look(edit);
    if (pending.size === 0) return { result: 'done' };

    const shown = changes.length - pending.size;
    const reason =
      shown > 0
        ? `Fastly shows ${shown} of the ${changes.length} changes to ${place.label}.`
        : `Fastly does not show the change to ${place.label}.`;
    // The read may lag, so what is part done or could be doubled is not sent again until a person says so.
    const isRisky = shown > (this.#madeByOthers.get(key) ?? 0) || HOLDERS[place.kind].wouldDuplicate?.(changes);
    return isRisky && this.#sent.has(key)
      ? { result: 'cannot-tell', reason: `${reason} Continuing looks again, and sends only what is missing.` }
      : { result: 'not-done', reason };
  }

  /** Which of the changes are still to be made, by index. It throws if someone else got there first. */
  async #look({ place, changes }: Edit): Promise<{ raw: JsonObject; pending: Set<number> }> {
    const look = await lookAt(place, new FastlyClient(this.#writer), this.#mask);
    if (!look) throw new StepRefused(`Someone deleted ${place.label} meanwhile.`);
    const standings = changes.map(look.standingOf);
    const overtaken = changes.filter((_, index) => standings[index] === 'overtaken');
    if (overtaken.length > 0)
      throw new StepRefused(`Someone changed ${pathsOf(overtaken)} of ${place.label} meanwhile.`);
    return { raw: look.raw, pending: new Set([...standings.keys()].filter((index) => standings[index] === 'pending')) };
  }

  /** All at once, since each call reads the states again. */
  async #withSecrets(changes: Change[]): Promise<Change[]> {
    const plain = await this.#unmask(group(changes.map((change, index) => [String(index), fromState(change)])));
    return changes.map((change, index) => {
      const key = textAt(plain, String(index), 'key');
      return {
        ...change,
        path: key ? change.path.with(-1, key) : change.path,
        to: valueAt(plain, String(index), 'to'),
      };
    });
  }

  async #write(edit: Edit, live: JsonObject): Promise<void> {
    const holder = HOLDERS[edit.place.kind];
    const { method, path } = holder.call(edit);
    const answer = await this.#writer.write(method, path, holder.payload(edit.changes, live));
    // The last look was behind: an earlier try or someone else has written since. The probe tells which.
    if (answer.status === 404 || answer.status === 409)
      throw new NoAnswer(`Fastly answered HTTP ${answer.status} for ${edit.place.label}.`);
    if (answer.status === 400 && method === 'DELETE' && edit.place.kind === 'product')
      throw new Failure(
        `Fastly refused to switch ${edit.place.label} off (HTTP 400). On some accounts only Fastly's support can do that.`,
      );
    bodyOf(answer, z.unknown(), `change ${edit.place.label}`);
  }
}

import type { StateView } from '../../api/sources.ts';
import type { Clock } from '../../core/clock.ts';
import { count } from '../../core/words.ts';
import type { Store } from '../../store/store.ts';
import type { ParsedState } from '../parse-state.ts';
import { Refusal, refuseAsInvalid, requireFileName } from '../refusal.ts';
import type { Catalog } from './catalog.ts';
import { revisionOf, type State } from './estate.ts';
import { INBOX, type Inbox } from './inbox.ts';
import { recordOf, type StateKeeper } from './keeper.ts';

interface Parts {
  catalog: Catalog;
  keeper: StateKeeper;
  inbox: Inbox;
  store: Store;
  clock: Clock;
  /** Starts a scan, without waiting for it. */
  rescan(): void;
}

const PAST_TENSE = { accept: 'accepted', forget: 'forgotten', remove: 'removed' };

export function actionFor({ condition, source }: State): StateView['action'] {
  if (condition) return condition === 'vanished' ? 'forget' : 'accept';
  return source === INBOX.name ? 'remove' : undefined;
}

/** Where people and pipelines hand in a state, or say what to do about one. */
export class StateDesk {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async push(name: string, bytes: Uint8Array, actor: string): Promise<ParsedState> {
    return this.keep(name, await this.read(name, bytes), actor);
  }

  /** The state, masked. Its bytes go no further than this. */
  read(name: string, bytes: Uint8Array): Promise<ParsedState> {
    requireFileName(name);
    return this.#parts.catalog.parse(bytes, name).catch(refuseAsInvalid);
  }

  async keep(name: string, pushed: ParsedState, actor: string): Promise<ParsedState> {
    const { keeper, inbox } = this.#parts;
    const { states } = keeper.latest ?? (await keeper.load());
    if (states.some((state) => state.name === name && state.source !== INBOX.name)) {
      throw new Refusal('conflict', 'A source already has a state of that name. Give this one another.');
    }
    const content = await inbox.put(name, pushed);
    await this.#done({
      name,
      actor,
      action: 'state.pushed',
      summary: `${name}: ${content.format}, ${count(content.resources.length, 'supported resource')}`,
    });
    return content;
  }

  /** Does what `actionFor` says, to the state as it was last shown. */
  async settle(name: string, reason: string, actor: string, revision?: string): Promise<void> {
    const { keeper, inbox, store } = this.#parts;
    const state = keeper.latest?.states.find((candidate) => candidate.name === name);
    if (!state) throw new Refusal('not-found', 'There is no such state.');
    if (revision !== undefined && revision !== revisionOf(state))
      throw new Refusal('conflict', 'The state has changed since it was shown. Look at it again.');
    const action = actionFor(state);
    if (!action) throw new Refusal('conflict', 'There is nothing to accept about this state now.');

    if (action === 'remove') await inbox.remove(name);
    await (action === 'accept' ? store.states.save(recordOf(state)) : store.states.forget(name));
    await this.#done({
      name,
      actor,
      action: `state.${PAST_TENSE[action]}`,
      summary: [name, state.fault].filter(Boolean).join(': '),
      reason,
    });
  }

  async #done({
    name,
    ...entry
  }: {
    name: string;
    actor: string;
    action: string;
    summary: string;
    reason?: string;
  }): Promise<void> {
    const { store, clock, keeper, rescan } = this.#parts;
    await store.audit.append({ ...entry, at: clock.now(), service: `state:${name}` });
    await keeper.load();
    rescan();
  }
}

import { z } from 'zod';
import { Cache } from '../../core/cache.ts';
import { keyCheckOf } from '../../core/secrets/mask.ts';
import { isObject } from '../../core/value/json.ts';
import type { Deps } from '../runtime/deps.ts';
import type { ParsedState } from './parse-state.ts';
import { PUSH_SOURCE, type State } from './state-set.ts';

const ALL = 'all';
const NO_LOCK: State['lock'] = { status: 'unknown', reason: 'A pushed state is a copy.' };

const StoredPush = z.object({
  /** Tells whether its digests were made with today's key. */
  keyCheck: z.string(),
  content: z.custom<ParsedState>((content) => isObject(content) && Array.isArray(content.resources)),
});

type PushedStatesDeps = Deps<'store' | 'stateReader' | 'clock' | 'mask'>;

/** States that a pipeline pushed or an operator dropped. Only their masked form is kept. */
export class PushedStates {
  readonly #deps: PushedStatesDeps;
  readonly #keyCheck: string;
  readonly #loaded = new Cache<State[]>();

  constructor(deps: PushedStatesDeps) {
    this.#deps = deps;
    this.#keyCheck = keyCheckOf(deps.mask);
  }

  states(): Promise<State[]> {
    return this.#loaded.get(ALL, () => this.#load());
  }

  async get(name: string): Promise<ParsedState | undefined> {
    return (await this.states()).find((state) => state.name === name)?.content;
  }

  async put(name: string, pushed: ParsedState): Promise<ParsedState> {
    const earlier = await this.get(name);
    const content = pushed.isPartial && earlier ? laidOver(earlier, pushed) : pushed;
    await this.#save(name, content, this.#deps.clock.now());
    this.#loaded.delete(ALL);
    return content;
  }

  async remove(name: string): Promise<void> {
    await this.#deps.store.pushes.remove(name);
    this.#loaded.delete(ALL);
  }

  async #load(): Promise<State[]> {
    const states: State[] = [];
    for (const { name, pushedAt, body } of await this.#deps.store.pushes.all()) {
      const kept = StoredPush.parse(JSON.parse(body));
      const state: State = { name, source: PUSH_SOURCE.name, modifiedAt: pushedAt, lock: NO_LOCK };
      if (kept.keyCheck !== this.#keyCheck) {
        states.push({ ...state, fault: 'Its secrets were masked with another digest key. Push it again.' });
        continue;
      }
      // The configuration may name more secrets than it did when the state arrived.
      const content = this.#deps.stateReader.masked(kept.content);
      if (content.resources.some((resource, index) => resource !== kept.content.resources[index]))
        await this.#save(name, content, pushedAt);
      states.push({ ...state, content });
    }
    return states;
  }

  #save(name: string, content: ParsedState, pushedAt: number): Promise<void> {
    return this.#deps.store.pushes.save({
      name,
      pushedAt,
      body: JSON.stringify({ keyCheck: this.#keyCheck, content }),
    });
  }
}

/** A preview lists only what it would change, so the rest stays as it was. */
function laidOver(earlier: ParsedState, partial: ParsedState): ParsedState {
  const addresses = new Set([...partial.resources, ...partial.unsupported].map(({ address }) => address));
  const untouched = <T extends { address: string }>(list: T[]): T[] =>
    list.filter(({ address }) => !addresses.has(address));
  return {
    ...partial,
    isPartial: earlier.isPartial,
    resources: [...untouched(earlier.resources), ...partial.resources],
    unsupported: [...untouched(earlier.unsupported), ...partial.unsupported],
  };
}

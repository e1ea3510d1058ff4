import type { RangeQuery } from '../../api/requests.ts';
import type { FleetTimeline } from '../../api/views.ts';
import type { Range } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import { nextTurn } from '../runtime/event-loop.ts';
import { fleetTimeline } from './timeline.ts';

/** Given the keys of the services that the reader may see, where that is not all. */
type Draw = (visible?: ReadonlySet<string>) => FleetTimeline;

/** Open pages ask for the same range at once, so those who ask in one turn share one read of the store. */
export class Timelines {
  readonly #store: Store;
  readonly #resolve: (query: RangeQuery) => Range;
  readonly #gathering = new Map<string, Promise<Draw>>();

  constructor(store: Store, resolve: (query: RangeQuery) => Range) {
    this.#store = store;
    this.#resolve = resolve;
  }

  async of(query: RangeQuery, visible?: ReadonlySet<string>): Promise<FleetTimeline> {
    const key = JSON.stringify(query);
    const shared =
      this.#gathering.get(key) ??
      nextTurn().then(() => {
        this.#gathering.delete(key);
        return this.#read(this.#resolve(query));
      });
    this.#gathering.set(key, shared);
    return (await shared)(visible);
  }

  async #read(range: Range): Promise<Draw> {
    const episodes = await this.#store.episodes.spansSince(range.from);
    const observations = await this.#store.observations.since(range.from);
    let whole: FleetTimeline | undefined;
    return (visible) => {
      const isVisible = ({ service }: { service: string }): boolean => visible?.has(service) === true;
      if (visible) return fleetTimeline(range, episodes.filter(isVisible), observations.filter(isVisible));
      whole ??= fleetTimeline(range, episodes, observations);
      return whole;
    };
  }
}

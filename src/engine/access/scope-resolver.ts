import { serviceKey } from '../../core/diff/keys.ts';
import type { Labelling } from '../../core/diff/report.ts';
import { namesService } from '../../core/episode/holding.ts';
import type { Store } from '../../store/store.ts';
import { labelsOf, type Policy } from './policy.ts';

/** Says which service something belongs to, and which labels that has, for deciding who may touch it. */
export class ScopeResolver {
  readonly #store: Store;
  readonly #policy: Policy;

  constructor(store: Store, policy: Policy) {
    this.#store = store;
    this.#policy = policy;
  }

  /** By key. A service that has left the fleet has no labels any more. */
  async labels(): Promise<Map<string, Labelling>> {
    return new Map((await this.#store.services.all()).map(({ report }) => [serviceKey(report), report]));
  }

  async labelsOf(service: string): Promise<Labelling> {
    return (await this.#store.services.get(service))?.report ?? {};
  }

  labelsOfState(name: string): Labelling {
    return { labels: labelsOf(this.#policy, [name]) };
  }

  async serviceOfEpisode(id: string): Promise<string | undefined> {
    return (await this.#store.episodes.get(id))?.service;
  }

  async serviceOfRepair(id: string): Promise<string | undefined> {
    const repair = await this.#store.repairs.get(id);
    return repair && serviceKey(repair.service);
  }

  async servicesOfHold(id: string): Promise<string[] | undefined> {
    const hold = await this.#store.holds.get(id);
    return hold && this.servicesNamed(hold.service);
  }

  /** Undefined for a glob with a wildcard, which may come to match any service. */
  async servicesNamed(glob: string): Promise<string[] | undefined> {
    if (glob.includes('*')) return undefined;
    const reports = (await this.#store.services.all()).map(({ report }) => report);
    return reports.filter((report) => namesService({ service: glob, path: [] }, report)).map(serviceKey);
  }
}

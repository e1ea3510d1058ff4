import { unique } from '../../core/collections.ts';
import { isAboutVersions } from '../../core/episode/cause.ts';
import type { Cause } from '../../core/episode/episode.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import type { ServedInterval } from '../../core/episode/reconstruction.ts';
import { explain, fallBackOn } from '../../core/failure.ts';
import type { Range } from '../../core/time/clock.ts';
import type { Priority } from '../../http/budget.ts';
import type { ManagedService, Versions } from '../../providers/provider.ts';
import type { StateInterval } from './state-intervals.ts';

/** One reading looks into no more than this many of the latest activations. */
const MOST_VERSIONS = 20;
const MOST_FAILURES = 3;

/** Reads one service's earlier versions during one reading. What fails is left unknown. */
export class VersionReader {
  readonly failures: string[] = [];
  readonly #versions?: Versions;
  readonly #service: ManagedService;
  readonly #priority: Priority;
  readonly #signal: AbortSignal;
  readonly #authors = new Map<string, string | undefined>();

  constructor(versions: Versions | undefined, service: ManagedService, priority: Priority, signal: AbortSignal) {
    this.#versions = versions;
    this.#service = service;
    this.#priority = priority;
    this.#signal = signal;
  }

  /** Gives each activation that lacks them its changes from the version that was served before. */
  async withChanges(events: readonly ServiceEvent[]): Promise<ServiceEvent[]> {
    const switches = events.filter(isAboutVersions).slice(-MOST_VERSIONS - 1);
    const read = new Map<ServiceEvent, ServiceEvent>();
    for (const [index, event] of [...switches.entries()].reverse()) {
      const [before, after] = [switches[index - 1]?.version, event.version];
      if (event.changes || event.kind === 'deactivation' || !before || !after) continue;
      const changes =
        before === after
          ? []
          : await this.#read((versions) => versions.between(this.#service, before, after, this.#priority));
      read.set(event, { ...event, changes });
    }
    return events.map((event) => read.get(event) ?? event);
  }

  /** Cuts `range` wherever the served version or state changed, and compares the two where both are known. */
  async servedIntervals(
    range: Range,
    events: readonly ServiceEvent[],
    stateIntervals: readonly StateInterval[],
  ): Promise<ServedInterval[]> {
    const switches = events.filter((event) => isAboutVersions(event) && event.at <= range.to);
    const intervals: ServedInterval[] = [];
    for (const [index, event] of switches.entries()) {
      const [start, end] = [Math.max(event.at, range.from), switches[index + 1]?.at ?? range.to];
      if (end < start) continue;
      const cuts = unique([start, ...stateIntervals.map(({ at }) => at).filter((at) => at > start && at < end)]);
      const version = index >= switches.length - MOST_VERSIONS ? event.version : undefined;
      for (const [position, from] of cuts.entries()) {
        const resources = stateIntervals.findLast(({ at }) => at <= from)?.resources;
        const then = resources && { ...this.#service, resources: [...resources] };
        const differences =
          then && version ? await this.#read((versions) => versions.against(then, version, this.#priority)) : undefined;
        intervals.push({ from, to: cuts[position + 1] ?? end, event, resources, differences });
      }
    }
    return intervals;
  }

  /** Whoever wrote a new version made the change. For a rollback or a repair, it is whoever chose to activate it. */
  async causeIn({ kind, at, by, version, repair, note }: ServiceEvent): Promise<Cause> {
    if (kind !== 'activation' || !version || repair) return { at, by, version };
    if (!this.#authors.has(version) && !this.#signal.aborted) {
      const author = this.#versions?.authorOf?.(this.#service, version, this.#priority);
      this.#authors.set(version, await author?.catch(fallBackOn(undefined)));
    }
    return { at, by: this.#authors.get(version) ?? by, version, note };
  }

  async #read<T>(read: (versions: Versions) => Promise<T>): Promise<T | undefined> {
    if (!this.#versions || this.#signal.aborted || this.failures.length >= MOST_FAILURES) return undefined;
    try {
      return await read(this.#versions);
    } catch (error) {
      this.failures.push(`Some earlier versions were not read. ${explain(error)}`);
      return undefined;
    }
  }
}

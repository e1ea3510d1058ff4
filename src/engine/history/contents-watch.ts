import { serviceKey } from '../../core/diff/keys.ts';
import type { ContentsReading, UnmanagedContents } from '../../core/episode/contents.ts';
import { explain } from '../../core/failure.ts';
import { HOUR, MINUTE } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import { withSecretPaths } from '../access/policy.ts';
import type { Deps } from '../runtime/deps.ts';
import { timeSlices } from '../runtime/event-loop.ts';
import { archiveIn } from '../scan/archive.ts';
import type { Connection } from '../scan/connections.ts';
import { type Target, targetsOn } from '../targets/targets.ts';
import { isPaused, Noted, noteReading } from './contents-changes.ts';

const CALLS_PER_MINUTE = 120;
/** Where scans are further apart, a round makes up for this much at most. */
const LONGEST_ROUND_MS = 5 * MINUTE;
/** A digest is not trusted for longer. Noting it again also keeps it from being dropped for its age. */
const READ_WHOLE_MS = HOUR;

type ContentsWatchDeps = Deps<
  | 'store'
  | 'connections'
  | 'storeHealth'
  | 'stateTracker'
  | 'scanTargets'
  | 'clock'
  | 'mask'
  | 'policy'
  | 'signal'
  | 'updates'
>;

interface Watched {
  target: Target;
  contents: UnmanagedContents;
}

interface Round {
  startedAt: number;
  /** By container. It has only those that the round found. */
  dueAt: Map<string, number>;
  running?: Promise<void>;
}

/** Puts changes to contents that no state manages on the timeline. It runs beside the scans, and no verdict rests on it. */
export class ContentsWatch {
  readonly #deps: ContentsWatchDeps;
  readonly #rounds = new Map<Connection, Round>();
  #isStarted = false;

  constructor(deps: ContentsWatchDeps) {
    this.#deps = deps;
  }

  /** From now on, scans are followed by rounds. */
  start(): void {
    this.#isStarted = true;
  }

  onScanned(connection: Connection): void {
    if (this.#isStarted) void this.#deps.storeHealth.watch(this.#round(connection));
  }

  /** Reads what is due, as far as the budget goes, and resolves when that is done. */
  async catchUp(): Promise<void> {
    await Promise.all(this.#deps.connections.map((connection) => this.#round(connection)));
  }

  /** One begins once a minute at most. */
  async #round(connection: Connection): Promise<void> {
    const [last, startedAt] = [this.#rounds.get(connection), this.#deps.clock.now()];
    if (last?.running || (last && Math.abs(startedAt - last.startedAt) < MINUTE)) return last.running;
    const round: Round = { startedAt, dueAt: new Map() };
    this.#rounds.set(connection, round);
    round.running = this.#run(connection, round, last).finally(() => {
      round.running = undefined;
    });
    return round.running;
  }

  async #run(connection: Connection, { startedAt, dueAt }: Round, last: Round | undefined): Promise<void> {
    const { stateTracker, scanTargets, policy, signal } = this.#deps;
    if (!stateTracker.latest || !connection.account?.contents) return;
    const targets = targetsOn(connection, (await scanTargets.outlines(stateTracker.latest)).values());
    const watched = (policy.recordsContents === false ? [] : targets).flatMap((target) => watchedIn(target));
    const elapsed = last ? startedAt - last.startedAt : MINUTE;
    // The clock may have gone back.
    for (const { contents } of watched) dueAt.set(contents.key, (elapsed > 0 && last?.dueAt.get(contents.key)) || 0);
    const hasLostOne = !last || [...last.dueAt.keys()].some((key) => !dueAt.has(key));
    if (hasLostOne) await this.#dropFaultsBut(dueAt, targets);

    const timeOf = ({ contents }: Watched): number => dueAt.get(contents.key) ?? 0;
    const pause = timeSlices();
    let left = (CALLS_PER_MINUTE * Math.min(Math.abs(elapsed), LONGEST_ROUND_MS)) / MINUTE;
    for (const one of watched.filter((one) => timeOf(one) <= startedAt).sort((a, b) => timeOf(a) - timeOf(b))) {
      if (left <= 0 || signal.aborted) break;
      let calls = 0;
      await this.#look(one, () => calls++);
      left -= calls;
      // A list that takes ten calls is read every ten minutes.
      dueAt.set(one.contents.key, startedAt + Math.max(1, calls - 1) * MINUTE);
      await pause();
    }
  }

  async #look({ target, contents }: Watched, onCall: () => void): Promise<void> {
    const { store, clock, mask, signal, updates } = this.#deps;
    const [service, name] = [serviceKey(target), `contents ${contents.key}`];
    const status = (await store.services.get(service))?.report.resources.find(
      ({ key }) => key === contents.owner.key,
    )?.status;
    // A CDN that does not answer a scan is not asked for more.
    if (!status || status === 'unknown' || status === 'missing') return;
    const notedIn = async (within: Store): Promise<Noted | undefined> =>
      Noted.safeParse(await archiveIn(within, clock, mask).get(target, name)).data;
    const last = await notedIn(store);
    if (last && isPaused(last, clock.now())) return;
    const lastDigest = last && Math.abs(clock.now() - last.at) < READ_WHOLE_MS ? last.digest : undefined;
    let [reading, fault]: [ContentsReading?, string?] = [];
    try {
      reading = await contents.read(lastDigest, onCall);
    } catch (error) {
      fault = `Changes to ${contents.label} are not being recorded. ${explain(error)}`;
    }
    if (signal.aborted) return;

    const isNews = await store.transaction(async (within) => {
      const hasMoved = await noteFault(within, service, contents.key, fault);
      const latest = reading && reading.digest !== lastDigest && (await within.services.get(service));
      if (!reading || !latest) return hasMoved;
      // The mask may have widened while the CDN was being read, and it remembers marks that state has lost.
      const paths = [contents.key, contents.owner.key].flatMap((key) => latest.secretPaths.get(key) ?? []);
      const container = { ...contents, owner: withSecretPaths(contents.owner, paths, mask) };
      const { noted, event } = noteReading(container, await notedIn(within), reading, { now: clock.now(), mask });
      // A digest can be ahead of its items, so one that brought no change is not believed yet.
      if (event || lastDigest === undefined) await archiveIn(within, clock, mask).put(target, name, noted);
      if (event) await within.events.save(service, [event]);
      return hasMoved || event !== undefined;
    });
    if (isNews) updates.announce({ type: 'service', service });
  }

  async #dropFaultsBut(watched: ReadonlyMap<string, unknown>, targets: readonly Target[]): Promise<void> {
    const { store } = this.#deps;
    const cursors = await store.cursors.all();
    for (const service of targets.map(serviceKey))
      for (const key of Object.keys(cursors.get(service)?.unreadContents ?? {}))
        if (!watched.has(key)) await store.transaction((within) => noteFault(within, service, key, undefined));
  }
}

/** While one of its states cannot be read, it is not known what is managed, or what is secret. */
function watchedIn(target: Target): Watched[] {
  if (target.resources.some(({ fault }) => fault)) return [];
  return (target.connection.account?.contents?.(target) ?? []).map((contents) => ({ target, contents }));
}

/** Answers with whether that is news. */
async function noteFault({ cursors }: Store, service: string, key: string, fault?: string): Promise<boolean> {
  const cursor = await cursors.get(service);
  const { [key]: known, ...others } = cursor?.unreadContents ?? {};
  if (!cursor || known === fault) return false;
  await cursors.save(service, { ...cursor, unreadContents: fault ? { ...others, [key]: fault } : others });
  return true;
}

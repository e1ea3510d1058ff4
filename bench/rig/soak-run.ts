// Edits, outages and applies on three CDNs, while the network and the machine misbehave and a referee watches.
import { CDNS, type Cdn } from '../../mocks/large/cdns.ts';
import { Disruptions } from '../../mocks/large/disruptions.ts';
import { pick, seededRandom } from '../../mocks/large/flakiness.ts';
import { FAILED_APPLY } from '../../mocks/large/knobs.ts';
import { CREATE, type ShortLived } from '../../mocks/large/short-lived.ts';
import { Vandal } from '../../mocks/large/vandal.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import type { Installation } from './installation.ts';
import { Referee } from './referee.ts';

const CLOCK_STEPS = [5 * SECOND, 45 * SECOND, 10 * MINUTE, 2 * HOUR, 500 * DAY].flatMap((ms) => [ms, -ms]);

/** Longer than any spell, staleness limit and wait for a page. */
const CALM_MS = 10 * MINUTE;

export class SoakRun {
  readonly referee = new Referee();
  readonly disruptions: Disruptions;
  readonly counts = { restarts: 0, clockSteps: 0, destroyed: 0, failedCreates: 0 };
  readonly #site: Installation;
  readonly #random: () => number;
  readonly #vandal: Vandal;
  readonly #blindAt = new Map<Cdn, number>();
  /** The short-lived service that each state has, if any. */
  readonly #trials = new Map<Cdn, ShortLived>();
  #trialCount = 0;

  constructor(site: Installation, seed: number) {
    this.#site = site;
    this.#random = seededRandom(seed);
    this.#vandal = new Vandal(site.cdns, seededRandom(seed + 1000));
    this.disruptions = new Disruptions(site.time, seededRandom(seed + 2000));
    site.network = (...call) => this.disruptions.apply(...call);
  }

  /** The first scans only read, so that each edit is one that Driftline was there for. */
  async start(): Promise<void> {
    for (const cdn of CDNS) this.#writeState(cdn);
    await this.#site.time.sleep(HOUR);
    await this.#site.start();
    await this.#site.time.sleep(2 * MINUTE);
  }

  /** Ends with a calm, after which everything must have shown. */
  async run(ms: number, { hasRestarts = true } = {}): Promise<void> {
    const { time } = this.#site;
    const endsAt = time.now() + ms;
    const aboutEvery = async (meanMs: number, act: () => unknown): Promise<void> => {
      const pause = (): Promise<void> => time.sleep(Math.min(2 * meanMs * this.#random(), endsAt - time.now()));
      for (await pause(); time.now() < endsAt; await pause()) await act();
    };
    const acts = Promise.all([
      aboutEvery(20 * SECOND, () => this.#edit()),
      ...CDNS.map((cdn) => aboutEvery(4 * MINUTE, () => this.disruptions.begin(cdn))),
      ...CDNS.map((cdn) => aboutEvery(5 * MINUTE, () => this.#createAndDestroy(cdn))),
      // A clock that goes back restarts the engine too.
      hasRestarts && aboutEvery(10 * MINUTE, () => this.#restart()),
      hasRestarts && aboutEvery(15 * MINUTE, () => this.#stepClock()),
    ]);
    let isOver = false;
    const calm = acts
      .then(() => time.sleep(CALM_MS))
      .finally(() => {
        isOver = true;
      });
    for (; !isOver; await time.sleep(SECOND)) await this.#look();
    await calm;
    this.referee.close();
  }

  async #look(): Promise<void> {
    const { time, store, pages, alerts, startedAt } = this.#site;
    for (const service of pages.splice(0)) this.referee.judgePage(service);
    for (const cdn of CDNS) if (this.disruptions.isBlind(cdn)) this.#blindAt.set(cdn, time.now());
    if (startedAt === undefined) return;
    const [{ services: rows }, stored] = await Promise.all([this.#site.engine.views.fleet(), store.services.all()]);
    for (const cdn of CDNS) {
      const timing = { startedAt, intervalMs: this.#site.intervalOf(cdn), blindAt: this.#blindAt.get(cdn) ?? 0 };
      for (const { report } of stored.filter(({ report }) => report.provider === cdn && !isTrial(report.name))) {
        const [row, hasAlert] = [rows.find(({ id }) => id === report.id), [...alerts.values()].includes(report.name)];
        if (row) this.referee.judge({ ...timing, row, report, hasAlert }, time.now());
      }
    }
  }

  #edit(): void {
    const edit = this.#vandal.edit(this.referee.unseen());
    if (edit) this.referee.note(edit, this.#site.time.now());
    if (edit?.what === FAILED_APPLY) this.#writeState(edit.cdn);
  }

  /** A remote state is written only when the apply ends. */
  async #createAndDestroy(cdn: Cdn): Promise<void> {
    const [site, serves] = [this.#site, this.#random() < 0.5];
    const upTo = (ms: number): Promise<void> => site.time.sleep(ms * this.#random());
    const trial = CREATE[cdn](site.cdns, `trial-${++this.#trialCount}`, serves);
    await site.withLock(stateOf(cdn), async () => {
      await upTo(MINUTE);
      this.#trials.set(cdn, trial);
      this.#writeState(cdn);
    });
    await upTo(10 * MINUTE);
    await site.withLock(stateOf(cdn), async () => {
      await upTo(15 * SECOND);
      if (serves) trial.switchOff();
      await upTo(30 * SECOND);
      trial.delete();
      await upTo(30 * SECOND);
      this.#trials.delete(cdn);
      this.#writeState(cdn);
    });
    this.counts[serves ? 'destroyed' : 'failedCreates']++;
  }

  async #restart(): Promise<void> {
    this.counts.restarts++;
    await this.#site.stop();
    await this.#site.time.sleep(this.#random() * 30 * SECOND);
    await this.#site.start();
  }

  /** Half of the steps are over before the clock would follow them. */
  async #stepClock(): Promise<void> {
    this.counts.clockSteps++;
    this.#site.clockErrorMs = pick(CLOCK_STEPS, this.#random) ?? 0;
    await this.#site.time.sleep(this.#random() * (this.#random() < 0.5 ? 10 * SECOND : 8 * MINUTE));
    this.#site.clockErrorMs = 0;
  }

  #writeState(cdn: Cdn): void {
    const resources = [...this.#vandal.parts[cdn].resources, ...(this.#trials.get(cdn)?.resources ?? [])];
    this.#site.writeState(stateOf(cdn), resources);
  }
}

function stateOf(cdn: Cdn): string {
  return `${cdn}.tfstate`;
}

function isTrial(name: string): boolean {
  return name.startsWith('trial-');
}

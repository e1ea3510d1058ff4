import type { Diagnosis } from '../api/sources.ts';
import { createMask } from '../core/secrets/mask.ts';
import { type Clock, DAY } from '../core/time/clock.ts';
import type { Store } from '../store/store.ts';
import { Access } from './access/access.ts';
import { NO_POLICY } from './access/policy.ts';
import { ScopeResolver } from './access/scope-resolver.ts';
import { writeAccessOf } from './access/write-access.ts';
import { CodeStore } from './code/code-store.ts';
import { CodeIgnores } from './code/meaning/code-ignores.ts';
import { Locator } from './code/meaning/locations.ts';
import type { CodeOptions } from './code/named-code.ts';
import { CodePatches } from './code/patches.ts';
import { Requests } from './code/requests/requests.ts';
import { diagnose } from './doctor/diagnose.ts';
import { Feed } from './feed/feed.ts';
import { ContentsWatch } from './history/contents-watch.ts';
import { HistorySync } from './history/history-sync.ts';
import { Holds } from './holds/holds.ts';
import { announcerFor } from './notify/announce.ts';
import { Notifier } from './notify/notifier.ts';
import type { NotificationSettings } from './notify/settings.ts';
import { RepairLog } from './repair/repair-log.ts';
import { RepairRunner } from './repair/repair-runner.ts';
import { Repairs } from './repair/repairs.ts';
import { PlanReports } from './reported/plan-reports.ts';
import { Reviews } from './review/reviews.ts';
import type { Dispatch, Job } from './runtime/job.ts';
import { LeaderStatus } from './runtime/leader-status.ts';
import type { Logger } from './runtime/logger.ts';
import { StoreHealth } from './runtime/store-health.ts';
import { Updates } from './runtime/updates.ts';
import { archiveIn } from './scan/archive.ts';
import { type ConnectionOptions, connectAll } from './scan/connections.ts';
import { Recorder } from './scan/recorder.ts';
import { Results } from './scan/results.ts';
import { Scanner } from './scan/scanner.ts';
import { Watcher } from './schedule/watcher.ts';
import { PushedStates } from './states/pushed-states.ts';
import { StateReader, type StateReaderOptions } from './states/state-reader.ts';
import { StateTracker } from './states/state-tracker.ts';
import { States } from './states/states.ts';
import { ScanTargets } from './targets/scan-targets.ts';
import { Views } from './views/views.ts';

const DEFAULT_RETENTION_MS = 400 * DAY;

export interface EngineOptions extends ConnectionOptions, StateReaderOptions, CodeOptions {
  store: Store;
  logger: Logger;
  /** The name of the configuration file in use. */
  configuration?: string;
  notifications?: NotificationSettings;
  /** How long history is kept. */
  retentionMs?: number;
  /** Left out, each job is performed at once. */
  dispatch?: Dispatch;
}

/** Wires, starts and stops the rest. It is given everything that touches the outside, so it also runs in a browser. */
export class Engine {
  readonly scanner: Scanner;
  readonly views: Views;
  readonly code: CodePatches;
  readonly repairs: Repairs;
  readonly states: States;
  readonly codeStore: CodeStore;
  readonly requests: Requests;
  readonly holds: Holds;
  readonly reviews: Reviews;
  readonly access: Access;
  readonly scopes: ScopeResolver;
  readonly history: HistorySync;
  readonly contents: ContentsWatch;
  readonly feed: Feed;
  readonly notifier: Notifier;
  readonly writeAccess: ReturnType<typeof writeAccessOf>;
  readonly leaderStatus: LeaderStatus;
  readonly storeHealth: StoreHealth;
  readonly clock: Clock;
  readonly diagnose: () => Promise<Diagnosis>;
  readonly updates = new Updates();
  readonly #stateTracker: StateTracker;
  readonly #runner: RepairRunner;
  readonly #watcher: Watcher;
  readonly #stopping = new AbortController();

  constructor(options: EngineOptions) {
    const { store, logger, sources, providers, transport, notifications, configuration, policy = NO_POLICY } = options;
    const { retentionMs = DEFAULT_RETENTION_MS, dispatch = (job) => this.perform(job) } = options;
    const { clock } = transport;
    const { signal } = this.#stopping;
    const { updates } = this;
    const mask = createMask(options.digestKey);
    const connections = connectAll({ ...options, signal, archive: archiveIn(store, clock, mask) }, mask);
    const announce = announcerFor(notifications, clock);
    const storeHealth = new StoreHealth({ store, logger, signal });
    const base = { store, storeHealth, clock, logger, signal, updates, mask, policy, providers, connections };

    const stateReader = new StateReader(options, clock);
    const pushedStates = new PushedStates({ ...base, stateReader });
    const stateTracker = new StateTracker({ ...base, stateReader, pushedStates });
    this.leaderStatus = new LeaderStatus({ ...base, stateTracker });
    const codeStore = new CodeStore({ ...base, code: options.code, stateSet: () => this.leaderStatus.stateSet });
    codeStore.onChange(() => updates.announce({ type: 'scan' }));
    const codeIgnores = new CodeIgnores({ ...base, codeStore });
    const locator = new Locator({ ...base, codeStore, stateSet: () => this.leaderStatus.stateSet });
    const withCode = { ...base, codeStore, codeIgnores, locator };
    const scanTargets = new ScanTargets(withCode);
    const withStates = { ...withCode, stateReader, pushedStates, stateTracker, scanTargets, retentionMs };

    const historySync = new HistorySync(withStates);
    const recorder = new Recorder(base);
    const results = new Results({ ...withStates, recorder, historySync });
    const onOutage = (storing: Promise<void>): void => void storeHealth.watch(storing).then(() => this.notifier.tick());
    const planReports = new PlanReports({ ...withStates, recorder });
    const scanner = new Scanner({ ...withStates, historySync, recorder, results, planReports, onOutage });
    const deps = { ...withStates, historySync, scanner, dispatch, rescan: (): void => scanner.rescan() };

    const repairLog = new RepairLog(store, clock, updates, announce);
    this.#runner = new RepairRunner({ ...deps, repairLog });
    this.views = new Views({ ...deps, leaderStatus: this.leaderStatus, configuration });
    this.code = new CodePatches({ ...deps, views: this.views });
    this.repairs = new Repairs({ ...deps, repairLog, runner: this.#runner, views: this.views });
    this.holds = new Holds(deps);
    const linkTo = (page: string): string | undefined => notifications && notifications.dashboardUrl() + page;
    this.requests = new Requests({ ...deps, views: this.views, code: this.code, holds: this.holds, linkTo });
    this.reviews = new Reviews({ ...deps, views: this.views });
    this.states = new States({ ...deps, planReports, reviews: this.reviews });
    this.access = new Access({ ...deps, announce });
    this.scopes = new ScopeResolver(store, policy);
    this.writeAccess = writeAccessOf(connections, clock);
    this.diagnose = async () => diagnose(sources, await stateTracker.load(), base, codeStore);
    this.notifier = new Notifier({ ...deps, settings: notifications, transport });
    this.contents = new ContentsWatch(deps);
    this.#watcher = new Watcher({
      ...deps,
      holds: this.holds,
      repairs: this.repairs,
      requests: this.requests,
      channels: notifications?.channels.map(({ name }) => name) ?? [],
      onScanned: (connection) => {
        void this.notifier.tick(connection);
        this.contents.onScanned(connection);
      },
      drawFleet: () => this.views.drawAhead(),
    });
    this.scanner = scanner;
    this.codeStore = codeStore;
    this.history = historySync;
    this.feed = new Feed({ ...deps, leaderStatus: this.leaderStatus });
    this.storeHealth = storeHealth;
    this.clock = clock;
    this.#stateTracker = stateTracker;
  }

  /** Picks up the repairs that the last run left under way, and masks what the configuration has made secret since. */
  async recover(): Promise<void> {
    await this.#runner.recover();
    await this.reviews.maskAnew();
  }

  /** In place of `recover`, where the last run was another replica's. */
  async takeOver(): Promise<void> {
    await this.#runner.takeOver();
    await this.reviews.maskAnew();
    await this.#stateTracker.load();
  }

  /** For a command that scans once: no later scan would put right what a slow repository came too late for. */
  async loadCode(): Promise<void> {
    if (this.codeStore.named.length === 0) return;
    await this.#stateTracker.load();
    await this.codeStore.refresh();
  }

  /** Scans each connection now and then on its own timer, until stopped. */
  watch(): void {
    this.codeStore.start();
    this.#watcher.start();
    this.history.start();
    this.contents.start();
    this.notifier.start();
  }

  perform(job: Job): Promise<void> {
    return job.queue === 'scans' ? this.#watcher.takeTurn(job.connection) : this.notifier.beginRound();
  }

  /** Resolves when no repair is running, and the scan after a pushed state has ended. */
  async idle(): Promise<void> {
    await Promise.all([this.#runner.idle(), this.scanner.idle()]);
  }

  /** A write that is on its way is seen through, and no other is begun. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#runner.idle();
  }
}

import type { Mask } from '../../core/secrets/mask.ts';
import type { Clock } from '../../core/time/clock.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Store } from '../../store/store.ts';
import type { Policy } from '../access/policy.ts';
import type { CodeStore } from '../code/code-store.ts';
import type { CodeIgnores } from '../code/meaning/code-ignores.ts';
import type { Locator } from '../code/meaning/locations.ts';
import type { HistorySync } from '../history/history-sync.ts';
import type { PlanReports } from '../reported/plan-reports.ts';
import type { Connection } from '../scan/connections.ts';
import type { Recorder } from '../scan/recorder.ts';
import type { Results } from '../scan/results.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { PushedStates } from '../states/pushed-states.ts';
import type { StateReader } from '../states/state-reader.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import type { ScanTargets } from '../targets/scan-targets.ts';
import type { Dispatch } from './job.ts';
import type { Logger } from './logger.ts';
import type { StoreHealth } from './store-health.ts';
import type { Updates } from './updates.ts';

/** What the engine makes once, for any of its parts. */
interface Shared {
  store: Store;
  storeHealth: StoreHealth;
  clock: Clock;
  logger: Logger;
  /** Aborts when the engine is told to stop. */
  signal: AbortSignal;
  updates: Updates;
  dispatch: Dispatch;
  mask: Mask;
  policy: Policy;
  retentionMs: number;
  providers: readonly Provider[];
  connections: readonly Connection[];
  stateReader: StateReader;
  pushedStates: PushedStates;
  stateTracker: StateTracker;
  scanTargets: ScanTargets;
  codeStore: CodeStore;
  codeIgnores: CodeIgnores;
  locator: Locator;
  historySync: HistorySync;
  recorder: Recorder;
  results: Results;
  planReports: PlanReports;
  scanner: Scanner;
  /** Called for each new outage, with the work of storing it. */
  onOutage(storing: Promise<void>): void;
  /** Starts a scan, without waiting for it. */
  rescan(): void;
}

/** A part names what it needs of that. */
export type Deps<Name extends keyof Shared> = Pick<Shared, Name>;

import type { Store } from '../../store/store.ts';
import type { Policy } from '../access/policy.ts';
import type { HistorySync } from '../history/history-sync.ts';
import type { Connection } from '../scan/connections.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { StateSet } from '../states/state-set.ts';

/** What every view is drawn from. None of them calls a CDN or a backend. */
export interface ViewContext {
  store: Store;
  scanner: Scanner;
  historySync: HistorySync;
  connections: readonly Connection[];
  policy: Policy;
  stateSet?: StateSet;
  storeFault?: string;
  now: number;
}

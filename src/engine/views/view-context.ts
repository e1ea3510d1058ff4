import type { Store } from '../../store/store.ts';
import type { Policy } from '../access/policy.ts';
import type { Historian } from '../history/history-sync.ts';
import type { Connection } from '../scan/connections.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { Estate } from '../states/state-set.ts';

/** What every view is drawn from. None of them calls a CDN or a backend. */
export interface Viewpoint {
  store: Store;
  scanner: Scanner;
  historian: Historian;
  connections: readonly Connection[];
  policy: Policy;
  estate?: Estate;
  storeFault?: string;
  now: number;
}

import type { Store } from '../../store/store.ts';
import type { Connection } from '../connections.ts';
import type { Historian } from '../history/historian.ts';
import type { Policy } from '../policy.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { Estate } from '../states/estate.ts';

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

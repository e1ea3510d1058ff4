import type { ComparisonQuery, ComparisonView, HistoryStatus, MomentView } from '../../api/history.ts';
import type { Clock } from '../../core/clock.ts';
import type { Mask } from '../../core/mask.ts';
import type { ServiceRef, ServiceReport } from '../../core/report.ts';
import type { Store } from '../../store/store.ts';
import type { Connection } from '../connections.ts';
import type { Logger } from '../logger.ts';
import type { Policy } from '../policy.ts';
import type { Target } from '../scan/targets.ts';
import type { Catalog } from '../states/catalog.ts';
import type { State } from '../states/estate.ts';
import type { StateKeeper } from '../states/keeper.ts';
import type { Updates } from '../updates.ts';
import { momentOf } from './moment.ts';

interface Parts {
  store: Store;
  catalog: Catalog;
  keeper: StateKeeper;
  connections: readonly Connection[];
  policy: Policy;
  mask: Mask;
  clock: Clock;
  logger: Logger;
  signal: AbortSignal;
  updates: Updates;
  retentionMs: number;
}

/** One service as a scan has just stored it. */
export interface Seen {
  /** Scans are numbered as they start. */
  scan: number;
  target: Target;
  report: ServiceReport;
  states: readonly State[];
  stamp?: string;
}

export class Historian {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Calls no CDN and no backend. */
  async note(_seen: Seen): Promise<void> {}

  /** From now on, what `note` finds due is read in the background. */
  start(): void {}

  /** Reads all that is due, and resolves when that is done. */
  async catchUp(): Promise<void> {}

  async statusOf(_service: ServiceRef): Promise<HistoryStatus> {
    return { isReading: false, notes: [], versions: [] };
  }

  moment(service: ServiceRef, at: number): Promise<MomentView> {
    return momentOf(this.#parts.store, service, at);
  }

  async compare(_service: ServiceRef, _query: ComparisonQuery): Promise<ComparisonView> {
    return { live: [], state: [], notes: [] };
  }
}

import type { Instance } from '../core/resource.ts';

/** What a file holds, whatever wrote it. */
export interface StateDocument {
  format: 'terraform-state-v4';
  serial?: number;
  lineage?: string;
  /** Current managed instances: no data sources and no deposed objects. */
  instances: Instance[];
}

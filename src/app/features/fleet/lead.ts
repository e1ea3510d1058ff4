import type { SharedView } from '../../../api/belonging.ts';
import type { FleetRow } from '../../../api/views.ts';
import { outranks } from '../../../core/belonging/status.ts';

/** The shared resource whose problem a row tells of first, where that is worse than any of the service's own. */
export function leadOf({ shared, change }: FleetRow): SharedView | undefined {
  return outranks(shared?.worst.change, change) ? shared?.worst : undefined;
}

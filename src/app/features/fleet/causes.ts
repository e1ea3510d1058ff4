import type { FleetView, Unconnected } from '../../../api/views.ts';
import { groupBy } from '../../../core/collections.ts';

/** Something that keeps part of the fleet from being read. It is stated once, however many services it affects. */
export interface Cause {
  title: string;
  message: string;
  /** The reasons that services give for it. */
  reasons: string[];
  /** Present when it is only that credentials have yet to be given. */
  connection?: Unconnected;
}

export function causesOf({ faults, services, unconnected }: FleetView): Cause[] {
  const reasons = services.map(({ unknownReason }) => unknownReason).filter((reason) => reason !== undefined);
  const ofFaults = faults.map(({ scope, name, message }) => ({
    title: scope === 'state' ? `State ${name} cannot be used` : `${name} could not be read`,
    message,
    reasons: reasons.filter((reason) => reason.includes(message)),
    connection: unconnected.find((connection) => scope === 'connection' && connection.name === name),
  }));
  const explained = new Set(ofFaults.flatMap((cause) => cause.reasons));
  const shared = [...groupBy(reasons, (reason) => reason)]
    .filter(([message, repeats]) => repeats.length > 1 && !explained.has(message))
    .map(([message, repeats]) => ({ title: 'Some services could not be checked', message, reasons: repeats }));
  return [...ofFaults, ...shared];
}

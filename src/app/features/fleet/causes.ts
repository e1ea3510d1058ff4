import type { FleetView } from '../../../api/views.ts';

/** Something that keeps part of the fleet from being read. It is stated once, however many services it affects. */
export interface Cause {
  title: string;
  message: string;
  /** The reasons that services give for it. */
  reasons: string[];
}

export function causesOf({ faults, services }: FleetView): Cause[] {
  const reasons = services.flatMap(({ unknownReason }) => unknownReason ?? []);
  const ofFaults = faults.map(({ scope, name, message }) => ({
    title: scope === 'state' ? `State ${name} could not be read` : `${name} could not be read`,
    message,
    reasons: reasons.filter((reason) => reason.includes(message)),
  }));
  const explained = new Set(ofFaults.flatMap((cause) => cause.reasons));
  const shared = [...new Set(reasons)]
    .filter((reason) => !explained.has(reason))
    .map((message) => ({
      title: 'Some services could not be checked',
      message,
      reasons: reasons.filter((reason) => reason === message),
    }))
    .filter((cause) => cause.reasons.length > 1);
  return [...ofFaults, ...shared];
}

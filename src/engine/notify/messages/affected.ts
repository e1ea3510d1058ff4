// A shared resource's problem is one message, to whoever hears of it or of a service that it belongs to.
import type { ServiceReport } from '../../../core/diff/report.ts';
import type { ServiceState } from '../fleet-state.ts';
import { type Channel, hearsLabels } from '../settings.ts';

/** Of a service or a shared resource, or of one resource in it. */
export function hearsOf(channel: Channel, { report, belonging }: ServiceState, resource?: string): boolean {
  return hearsLabels(channel, report.labels) || hearsLabels(channel, belonging.labelsServed(report, resource));
}

/** The services that these problems bear on, as far as the channel hears of them. */
export function affectedBy(
  channel: Channel,
  { report, belonging }: ServiceState,
  problems: readonly { resource: string }[],
): ServiceReport[] {
  const resources = problems.map(({ resource }) => resource);
  return belonging.affectedBy(report, resources).filter(({ labels }) => hearsLabels(channel, labels));
}

/** Services are counted as the fleet counts them. */
export function hasRow(channel: Channel, { report, belonging }: ServiceState): boolean {
  const isHeard = ({ labels }: ServiceReport): boolean => hearsLabels(channel, labels);
  return isHeard(report) && !belonging.isShownElsewhere(report, isHeard);
}

/** How many rows of the fleet show these open episodes. */
export function rowsTouched(channel: Channel, troubled: readonly ServiceState[]): number {
  const rows = troubled.flatMap((one) => [
    ...(hasRow(channel, one) ? [one.report] : []),
    ...affectedBy(channel, one, one.open),
  ]);
  return new Set(rows).size;
}

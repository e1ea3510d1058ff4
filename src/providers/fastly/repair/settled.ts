import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { Fact } from '../../../core/repair/repair.ts';
import type { Ignore, Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { Service } from '../api/schemas.ts';
import type { Platform } from '../fields/service.ts';
import type { LastServed } from '../read/last-served.ts';
import { activeVersion, label, type RecordedVersions } from '../read/versions.ts';

/** What a scan learned about a service, as far as its repairs need it. */
export interface ScannedService {
  /** The service's own resource, where a state holds it. */
  main?: Resource;
  platform: Platform;
  live: Service;
  lastServed?: LastServed;
  /** The content of the version that is served, or was last, masked. Absent when it could not be read. */
  content?: Group;
  /** The same with weights and members in clear, even where they are secret. It is for judging, and never for a plan's values. */
  clearContent?: Group;
  recorded: RecordedVersions;
  /** The version that is served, or last was. */
  served?: number;
  /** The version that is compared with state. */
  compared: number;
  /** All that differs from state, which a settled report may leave out. */
  differences: readonly Difference[];
  /** For a service that is off: the version that state recorded as active, if that is not the one last served. */
  inState?: OtherVersion;
  resources: readonly Resource[];
  /** A whole version, masked. */
  read(version: number): Promise<Group>;
}

export interface SettledService extends ScannedService {
  name: string;
  state: Group;
  ignores: readonly Ignore[];
  report: ResourceReport;
  /** The subjects that a hold covers. They are not in `report`. */
  held: readonly string[];
}

/** With how the version last served differs from it, or why that could not be read. */
export type OtherVersion = { version: number } & ({ differences: Difference[] } | { fault: string });

export const EDGE_LAG = "Fastly's edge picks up an activation within about a minute.";

export function nameFact({ name }: Service): Fact {
  return { label: 'Name', value: name };
}

export function versionFacts({ live, lastServed }: ScannedService): Fact[] {
  return [
    { label: 'Active version', value: label(activeVersion(live)) ?? 'none' },
    ...(lastServed ? [{ label: 'Version last served', value: label(lastServed.version) }] : []),
    ...(live.paused ? [{ label: 'Paused', value: 'yes' }] : []),
  ];
}

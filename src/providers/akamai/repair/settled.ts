// What a repair is planned from, and the parts that every plan shares.

import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Fact, RepairPlan } from '../../../core/repair/repair.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { EarlierVersion, GoodVersion } from '../compare/asset.ts';
import type { VersionRoles } from '../compare/version-roles.ts';
import { inWords, NETWORKS } from '../ids.ts';
import { activeVersion, isUnderWay, on } from '../read/activations.ts';
import type { LiveAsset } from '../read/asset-reader.ts';

export interface AssetContext {
  name: string;
  resources: readonly Resource[];
  live: LiveAsset;
  roles: VersionRoles;
  /** Whom state's activation notifies, or else the latest one did. */
  contacts: string[];
  /** For an include, a warning of whose traffic it changes. */
  reach?: string;
  now: number;
}

/** The same, with what is known about the rules and hostnames. */
export interface SettledAsset extends AssetContext {
  /** What is served and what should be. Absent when they could not be compared. */
  served?: Group;
  expected?: Group;
  good?: GoodVersion;
  /** Versions that were served before, the latest first. */
  earlier: EarlierVersion[];
  report: ResourceReport;
  /** All that differs from state, which `report` may leave out. */
  differences: readonly Difference[];
  /** How a later content differs from an earlier one, ignored paths included. */
  between(earlier: Group, later: Group): Difference[];
}

export interface ActiveAsset extends SettledAsset {
  active: number;
  served: Group;
}

export function factsOf({ asset, activations }: LiveAsset): Fact[] {
  return NETWORKS.map((network) => {
    const [active, underWay] = [activeVersion(asset, network, activations), on(network, activations).find(isUnderWay)];
    return {
      label: `Version on ${inWords(network)}`,
      value: (active ? `v${active}` : 'none') + (underWay ? `, with v${underWay.version} under way` : ''),
    };
  });
}

export const NEVER_OFF =
  'Driftline never switches a property off, so it cannot undo an activation where nothing was active. Deactivate it in Control Center.';

export function basisAndUndo({ live, roles }: AssetContext): Pick<RepairPlan, 'basis' | 'undo'> {
  const undo =
    roles.active === undefined
      ? 'Deactivate it in Control Center.'
      : `Undo activates v${roles.active} again. If another version is served by then, it takes back only these changes.`;
  return { basis: factsOf(live), undo };
}

/** A hostname may have left because it was moved, and Akamai gives it to whoever activates it last. */
export function takeovers(changes: readonly Change[]): string[] {
  const names = changes
    .filter(({ from, path }) => from === undefined && path[0] === 'hostnames' && path.length === 2)
    .map(({ path }) => path[1]);
  return names.length > 0
    ? [
        `If another property serves ${names.join(' or ')} now, this takes the hostname from it, and can deactivate that property.`,
      ]
    : [];
}

/** Whether they delete something, or may take traffic from another property. */
export function isDrastic(changes: readonly Change[]): boolean {
  return changes.some(({ to }) => to === undefined) || takeovers(changes).length > 0;
}

export function stagingWarnings({ live, roles: { network, active } }: SettledAsset): string[] {
  const staged = activeVersion(live.asset, 'STAGING', live.activations);
  return network === 'PRODUCTION' && staged !== undefined && staged !== active
    ? [`This displaces v${staged} from staging, where someone may be testing it.`]
    : [];
}

// What a repair is planned from, and the parts that every plan shares.

import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Fact, RepairPlan } from '../../../core/repair/repair.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Group } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import type { AkamaiClient } from '../api/client.ts';
import type { AssetComparison } from '../compare/asset.ts';
import type { VersionRoles } from '../compare/version-roles.ts';
import { inWords, NETWORKS } from '../ids.ts';
import { activeVersion, underWayOn } from '../read/activations.ts';
import type { LiveAsset } from '../read/asset-reader.ts';

/** What was read of a property or include, and what to go on reading with. */
export interface ReadAsset {
  service: ManagedService;
  live: LiveAsset;
  roles: VersionRoles;
  /** Absent when the rules and hostnames could not be compared. */
  compared?: AssetComparison;
  /** For an include, warnings of whose traffic it changes. */
  reach: string[];
  client: AkamaiClient;
  mask: Mask;
  now: number;
}

export interface SettledAsset extends ReadAsset {
  name: string;
  /** That of the resource which holds the rules. */
  report: ResourceReport;
  /** How a later content differs from an earlier one, ignored paths included. */
  between(earlier: Group, later: Group): Difference[];
}

export interface ActiveAsset extends SettledAsset {
  active: number;
  served: Group;
}

export function factsOf(live: LiveAsset): Fact[] {
  return NETWORKS.map((network) => {
    const [active, underWay] = [activeVersion(network, live), underWayOn(network, live)];
    return {
      label: `Version on ${inWords(network)}`,
      value: (active ? `v${active}` : 'none') + (underWay ? `, with v${underWay.version} under way` : ''),
    };
  });
}

export const NEVER_OFF =
  'Driftline never switches a property off, so it cannot undo an activation where nothing was active. Deactivate it in Control Center.';

export function basisAndUndo({ live, roles }: ReadAsset): Pick<RepairPlan, 'basis' | 'undo'> {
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

export function stagingWarnings({ live, roles: { network, active } }: SettledAsset): string[] {
  const staged = activeVersion('STAGING', live);
  return network === 'PRODUCTION' && staged !== undefined && staged !== active
    ? [`This displaces v${staged} from staging, where someone may be testing it.`]
    : [];
}

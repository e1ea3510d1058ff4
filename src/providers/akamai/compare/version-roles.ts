// Which version is which: the one that should be served, the one that is, and the one that state describes.

import type { Resource } from '../../../core/value/resource.ts';
import { numberAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { inWords, NETWORKS, type Network } from '../ids.ts';
import { mainOf } from '../kinds/index.ts';
import { type ActivatedAsset, activeVersion, servedVersions } from '../read/activations.ts';

export interface VersionRoles {
  /** Production, unless the service has only ever been on staging. */
  network: Network;
  active?: number;
  /** The active version, or the last one that was. */
  served?: number;
  /** What the activation resource asks for. */
  intended?: number;
  /** The version whose rules state holds. The provider reads the latest one, not the active one. */
  described?: number;
  /** State holds a version that it has not activated yet, so its rules are no measure for what is served. */
  isPending: boolean;
  /** State's activation names an earlier version than the one whose rules state holds, and which has served. */
  isRolledBack: boolean;
}

export function activationFor(network: Network, { resources }: ManagedService): Resource | undefined {
  return resources.find(
    ({ kind, id, fields }) => kind === 'activation' && (textAt(fields, 'network') ?? id.split(':')[1]) === network,
  );
}

/** The resource that a version's differences are reported on: the property or include, or else its activation. */
export function ownerOf(service: ManagedService, { network }: VersionRoles): Resource | undefined {
  return (
    mainOf(service) ?? activationFor(network, service) ?? service.resources.find(({ kind }) => kind === 'activation')
  );
}

export function versionRolesOf(service: ManagedService, live: ActivatedAsset): VersionRoles {
  const { activations } = live;
  const isUsed = (network: Network): boolean =>
    activationFor(network, service) !== undefined ||
    activeVersion(network, live) !== undefined ||
    servedVersions(network, activations).length > 0;
  const network = NETWORKS.find(isUsed) ?? 'PRODUCTION';
  const active = activeVersion(network, live);
  const history = servedVersions(network, activations);
  const served = active ?? history[0];
  const main = mainOf(service);
  const described = describedBy(main);
  const isUnserved = described !== undefined && described !== served && !history.includes(described);
  const activated = numberAt(activationFor(network, service)?.fields, 'version') || undefined;
  // The property's own number lags only behind activations of the same apply, and without the resource there are none.
  const intended = activated ?? ((isUnserved && numberAt(main?.fields, `${inWords(network)}_version`)) || undefined);
  return {
    network,
    active,
    served,
    intended,
    described,
    isPending: isUnserved && described > (intended ?? served ?? 0),
    isRolledBack: !isUnserved && activated !== undefined && activated < (described ?? 0),
  };
}

function describedBy(main: Resource | undefined): number | undefined {
  const read = numberAt(main?.fields, 'read_version');
  // Pulumi turns an unset read version into 1.
  const isChosen = read !== 1 || !main?.type.includes(':');
  return (isChosen && read) || numberAt(main?.fields, 'latest_version') || undefined;
}

import { oncePer } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { Stage } from '../../../core/diff/report.ts';
import { fallBackOn } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { count } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { NETWORKS, type Network } from '../ids.ts';
import { activeVersion, isFrozen, underWayOn } from '../read/activations.ts';
import type { LiveAsset } from '../read/asset-reader.ts';
import { compareContent } from './content.ts';
import type { VersionRoles } from './version-roles.ts';

export const LATEST_DRAFT = 'Latest draft';
export const UNREAD_STAGE = 'Could not be read';

const NAMES = { PRODUCTION: 'Production', STAGING: 'Staging' };

/** Production, staging and the latest draft. A stage that cannot be read is said to be so, and makes nothing unknown. */
export function stagesOf(main: Resource, live: LiveAsset, roles: VersionRoles, mask: Mask): Promise<Stage[]> {
  const { asset, versions, activations } = live;
  const differencesOf = oncePer(String, (version: number) =>
    live
      .content(version)
      .then((content) => compareContent(main, main.fields, content, mask).differences)
      .catch(fallBackOn(undefined)),
  );

  async function stage(name: string, version: number | undefined, otherwise: string, remark?: string): Promise<Stage> {
    const differences = version === undefined ? [] : await differencesOf(version);
    const { updatedByUser, updatedDate } = versions.find((candidate) => candidate.version === version) ?? {};
    return {
      name,
      version: version === undefined ? undefined : `v${version}`,
      summary: [version === undefined ? otherwise : verdictOn(differences), remark].filter(Boolean).join('; '),
      editedBy: updatedByUser,
      editedAt: updatedDate || undefined,
      differences: differences ?? [],
    };
  }

  const networks = NETWORKS.map((network) =>
    stage(NAMES[network], activeVersion(network, live), 'Not active', remarkOn(network, live, roles)),
  );
  const latest = asset.latestVersion;
  const isDraft = !isFrozen(latest, activations) && !NETWORKS.some((one) => activeVersion(one, live) === latest);
  return Promise.all([...networks, stage(LATEST_DRAFT, isDraft ? latest : undefined, 'None')]);
}

export function verdictOn(differences: Difference[] | undefined): string {
  if (!differences) return UNREAD_STAGE;
  return differences.length > 0 ? `${count(differences.length, 'difference')} from state` : 'Matches state';
}

function remarkOn(network: Network, live: LiveAsset, roles: VersionRoles): string | undefined {
  const { described, intended, isPending, isRolledBack } = roles;
  const change = underWayOn(network, live);
  if (change) return `v${change.version} is being ${change.activationType === 'DEACTIVATE' ? 'de' : ''}activated`;
  if (network !== roles.network) return undefined;
  if (isRolledBack) return `state has rolled back from its v${described} to v${intended}`;
  return isPending ? `state's v${described} is pending` : undefined;
}

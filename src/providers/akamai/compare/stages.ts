import { unique } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { Stage } from '../../../core/diff/report.ts';
import { fallBackOn } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import { NETWORKS } from '../ids.ts';
import { activeVersion, isFrozen, isUnderWay, on } from '../read/activations.ts';
import type { LiveAsset } from '../read/asset-reader.ts';
import type { VersionRoles } from './version-roles.ts';

export const LATEST_DRAFT = 'Latest draft';
export const UNREAD_STAGE = 'Could not be read';

const NAMES = { PRODUCTION: 'Production', STAGING: 'Staging' };

/** Production, staging and the latest draft. A stage that cannot be read is said to be so, and makes nothing unknown. */
export async function stagesOf(
  live: LiveAsset,
  roles: VersionRoles,
  differencesOf: (version: number) => Promise<Difference[]>,
): Promise<Stage[]> {
  const { asset, versions, activations } = live;
  const active = NETWORKS.map((network) => activeVersion(asset, network, activations));
  const hasDraft = !isFrozen(asset.latestVersion, activations) && !active.includes(asset.latestVersion);
  const draft = hasDraft ? asset.latestVersion : undefined;
  const wanted = unique([...active, draft].filter((version) => version !== undefined));
  const compared = new Map(
    await Promise.all(
      wanted.map(async (version) => [version, await differencesOf(version).catch(fallBackOn(undefined))] as const),
    ),
  );

  const stage = (name: string, version: number | undefined, otherwise: string, remark?: string): Stage => {
    const differences = version === undefined ? [] : compared.get(version);
    const verdict = !differences
      ? UNREAD_STAGE
      : differences.length > 0
        ? `${count(differences.length, 'difference')} from state`
        : 'Matches state';
    const { updatedByUser, updatedDate } = versions.find((candidate) => candidate.version === version) ?? {};
    return {
      name,
      version: version === undefined ? undefined : `v${version}`,
      summary: [version === undefined ? otherwise : verdict, remark].filter(Boolean).join('; '),
      editedBy: updatedByUser ?? undefined,
      editedAt: updatedDate || undefined,
      differences: differences ?? [],
    };
  };
  const networks = NETWORKS.map((network, index) => {
    const underWay = on(network, activations).find(isUnderWay);
    const change =
      underWay &&
      `v${underWay.version} is being ${underWay.activationType === 'DEACTIVATE' ? 'deactivated' : 'activated'}`;
    return stage(
      NAMES[network],
      active[index],
      'Not active',
      change ?? (network === roles.network ? whyBehind(roles) : undefined),
    );
  });
  return [...networks, stage(LATEST_DRAFT, draft, 'None')];
}

function whyBehind({ described, intended, isPending, isRolledBack }: VersionRoles): string | undefined {
  if (isRolledBack) return `state has rolled back from its v${described} to v${intended}`;
  return isPending ? `state's v${described} is pending` : undefined;
}

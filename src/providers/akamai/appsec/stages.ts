import type { Stage } from '../../../core/diff/report.ts';
import { fallBackOn } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { ManagedService } from '../../provider.ts';
import { verdictOn } from '../compare/stages.ts';
import type { Network } from '../ids.ts';
import { underWayOn } from './activations.ts';
import { fromState } from './changes.ts';
import { labelOf } from './kinds.ts';
import type { LiveConfig } from './live.ts';

export const LATEST_VERSION = 'Latest version';

/** A stage that cannot be read is said to be so, and makes nothing unknown. */
export function stagesOf({ resources }: ManagedService, live: LiveConfig, mask: Mask): Promise<Stage[]> {
  const { productionVersion, stagingVersion, latestVersion } = live.config;

  async function stage(name: string, version: number | undefined, network?: Network): Promise<Stage> {
    const content = version === undefined ? undefined : await live.content(version).catch(fallBackOn(undefined));
    const differences =
      content &&
      fromState(content, resources, mask).flatMap((change) =>
        change.differences.map((one) => ({ ...one, of: labelOf(change) })),
      );
    const coming = network && underWayOn(network, live.activations);
    const remark = coming && `v${coming.version} is being ${coming.status.includes('DEACT') ? 'de' : ''}activated`;
    const verdict = version === undefined ? (network ? 'Not active' : 'On production') : verdictOn(differences);
    return {
      name,
      version: version === undefined ? undefined : `v${version}`,
      summary: [verdict, remark].filter(Boolean).join('; '),
      editedBy: content?.createdBy,
      differences: differences ?? [],
    };
  }

  return Promise.all([
    stage('Production', productionVersion, 'PRODUCTION'),
    stage('Staging', stagingVersion, 'STAGING'),
    stage(LATEST_VERSION, latestVersion === productionVersion ? undefined : latestVersion),
  ]);
}

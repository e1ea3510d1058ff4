import { useParams } from '@tanstack/react-router';
import { isAboutVersions } from '../../../../core/episode/cause.ts';
import { useCapabilities, useCdnLabel } from '../../../lib/queries.ts';
import type { Mark } from './marks.ts';

/** Says why a mark has no author, where this service's CDN never names one. */
export function useWhyNoAuthor(): (mark: Pick<Mark, 'kind' | 'by'>) => string | undefined {
  const { provider } = useParams({ from: '/services/$provider/$id' });
  const isUnrecorded = useCapabilities(provider)?.recordsWhoActivated === false;
  const cdn = useCdnLabel()(provider);
  return ({ kind, by }) =>
    isUnrecorded && !by && kind !== 'repair' && isAboutVersions({ kind })
      ? `${cdn} does not record who ${kind === 'deactivation' ? 'deactivated' : 'activated'} it`
      : undefined;
}

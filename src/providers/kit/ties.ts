import type { Tie } from '../../core/belonging/ties.ts';
import type { ManagedService, Provider } from '../provider.ts';
import type { Api } from './apis.ts';
import { standsAlone } from './read/describe.ts';

/** What the rows' `serves`, `reliesOn` and `appliesTo` say of a service's resources. */
export function tiesOf(api: Api, service: ManagedService): ReturnType<Provider['tiesOf']> {
  const { id, resources } = service;
  const isShared = api.family || standsAlone(api, service) || resources.some((one) => api.kinds.of(one)?.isShared);
  const ties = resources.flatMap((resource): Tie[] => {
    const kind = resource.fault ? undefined : api.kinds.of(resource);
    const serves = kind?.serves?.(resource);
    const reliesOn = kind?.reliesOn?.(resource).filter(Boolean) ?? [];
    const appliesTo = kind?.appliesTo?.(resource);
    if (!serves && !appliesTo && reliesOn.length === 0) return [];
    const isOwner = serves && (kind?.isFirst || resource.id === id);
    return [
      {
        resource: resource.key,
        ...(serves && { serves }),
        ...(reliesOn.length > 0 && { reliesOn }),
        ...(appliesTo && { appliesTo }),
        ...(isOwner && { isOwner }),
      },
    ];
  });
  return { ...(isShared && { isShared: true }), ...(ties.length > 0 && { ties }) };
}

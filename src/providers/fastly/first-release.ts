import type { FirstRelease } from '../../core/episode/inherited.ts';

/** It never changes: whatever else a store of format 5 shows at its first check is new to its users. */
export const FIRST_RELEASE: FirstRelease = {
  kinds: [
    'vcl-service',
    'compute-service',
    'dictionary-items',
    'acl-entries',
    'snippet-content',
    'store-entries',
    'domain',
    'domain-link',
  ],
  rules: [
    'fastly/backend-dropped-from-director',
    'fastly/director-without-backend',
    'fastly/never-activated',
    'fastly/rolled-back',
    'fastly/service-deactivated',
  ],
};

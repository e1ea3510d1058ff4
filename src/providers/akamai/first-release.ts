import type { FirstRelease } from '../../core/episode/inherited.ts';

/** It never changes: whatever else a store of format 5 shows at its first check is new to its users. */
export const FIRST_RELEASE: FirstRelease = {
  kinds: ['property', 'activation', 'include', 'hostname-bucket', 'edge-hostname', 'cp-code'],
  rules: [
    'akamai/activation-failed',
    'akamai/activation-stuck',
    'akamai/include-drifted',
    'akamai/never-activated',
    'akamai/no-hostnames',
    'akamai/not-active',
    'akamai/rules-lost',
  ],
};

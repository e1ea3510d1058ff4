import type { FirstRelease } from '../../core/episode/inherited.ts';

/** It never changes: whatever else a store of format 5 shows at its first check is new to its users. */
export const FIRST_RELEASE: FirstRelease = {
  kinds: [
    'profile',
    'firewall-policy',
    'secret',
    'endpoint',
    'origin-group',
    'custom-domain',
    'rule-set',
    'origin',
    'rule',
    'route',
    'security-policy',
    'association',
    'overlay',
  ],
  rules: [
    'azure/default-domain-exposed',
    'azure/domain-validation-failed',
    'azure/domain-validation-pending',
    'azure/domain-without-waf',
    'azure/endpoint-disabled',
    'azure/no-enabled-origin',
    'azure/not-serving',
    'azure/provisioning-failed',
    'azure/route-disabled',
    'azure/route-without-domain',
    'azure/rule-sets-reordered',
    'azure/unmanaged-traffic',
  ],
};

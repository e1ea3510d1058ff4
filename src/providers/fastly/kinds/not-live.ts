import type { NotLive } from '../../../core/value/not-live.ts';

const SERVICES = ['fastly_service_vcl', 'fastly_service_v1', 'fastly_service_compute'];
const CONTENTS = [
  'fastly_service_dictionary_items*',
  'fastly_service_acl_entries*',
  'fastly_service_dynamic_snippet_content*',
  'fastly_configstore_entries',
  'fastly_compute_acl_entries',
];

export const NOT_LIVE: readonly NotLive[] = [
  {
    types: SERVICES,
    attributes: ['force_destroy', 'reuse', 'acl.force_destroy', 'dictionary.force_destroy'],
    reason: 'It tells the provider how to destroy it.',
  },
  {
    types: SERVICES,
    attributes: ['activate', 'stage'],
    reason: 'It tells the provider what to do with a version that it has made.',
  },
  {
    types: SERVICES,
    attributes: ['active_version', 'cloned_version', 'staged_version', 'version_comment'],
    reason: 'It numbers or labels a version. What the served version holds is compared.',
  },
  {
    types: SERVICES,
    attributes: ['force_refresh', 'imported', 'product_enablement.name', 'image_optimizer_default_settings.name'],
    reason: "It is the provider's own bookkeeping.",
  },
  {
    types: SERVICES,
    attributes: ['rate_limiter.ratelimiter_id', 'resource_link.link_id'],
    reason: 'Fastly assigns it, and nothing refers to it. Elements pair by name.',
  },
  { types: ['fastly_service_v1'], attributes: ['director.capacity'], reason: 'Fastly does not use it.' },
  {
    types: CONTENTS,
    attributes: ['service_id', 'dictionary_id', 'acl_id', 'snippet_id'],
    reason: 'It is part of the id.',
  },
  {
    types: CONTENTS,
    attributes: ['manage_items', 'manage_entries', 'manage_snippets'],
    reason: 'It says whether Terraform owns the contents, and so whether they are compared.',
  },
];

// What a plan would break on Fastly.

import type { Hazards } from '../../kit/hazards/check-plan.ts';
import { CONTENT_RULES } from './contents.ts';
import { DOMAIN_RULES } from './domains.ts';
import { EXTRAS } from './extras.ts';
import { PROTECTION_RULES } from './protection.ts';
import { frozenFields, SERVICE_RULES } from './service.ts';
import { VERSION_RULES } from './version.ts';

export const HAZARDS: Hazards = {
  rules: [SERVICE_RULES, VERSION_RULES, PROTECTION_RULES, DOMAIN_RULES, CONTENT_RULES].flat(),
  // The Next-Gen WAF also has a provider of its own.
  owns: ({ type }) => /^(fastly|sigsci)[_:]/.test(type),
  extras: EXTRAS,
  noCredentials: /^There is no Fastly API token/,
  unappliedFields: frozenFields,
};

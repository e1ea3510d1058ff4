import { z } from 'zod';
import type { AllowedCall } from '../../../http/allow-list.ts';
import { answersBy } from '../../../http/error-rules.ts';
import { accountList } from '../api/account-list.ts';
import { ERROR_RULES } from '../api/errors.ts';

/** No call here reaches an integration's signing key. */
export const ALLOW_LIST: readonly AllowedCall[] = [
  'GET /alerts/definitions',
  'GET /alerts/definitions/*',
  'GET /notifications/integrations',
  'GET /notifications/integrations/*',
  'PUT /alerts/definitions/*',
];

export const ANSWERS = answersBy({
  ...ERROR_RULES,
  forbidden: {
    who: 'The API token',
    advice:
      'Its user must have access to alerts and integrations, and it needs the scope global:read, or global to repair.',
  },
  advice: "Try again, or look under Observability in Fastly's console.",
});

export const Alert = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullish(),
  service_id: z.string().nullish(),
  source: z.string(),
  metric: z.string(),
  dimensions: z.record(z.string(), z.array(z.string()).nullable()).nullish(),
  evaluation_strategy: z.looseObject({ type: z.string() }),
  integration_ids: z.array(z.string()).nullish(),
});
export type Alert = z.infer<typeof Alert>;

export const Integration = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullish(),
  type: z.string(),
  status: z.string().nullish(),
  config: z.record(z.string(), z.unknown()).nullish(),
});
export type Integration = z.infer<typeof Integration>;

const PAGES = { paging: 'cursor', pageSize: 100 } as const;

export const ALERTS = accountList({ noun: 'alerts', path: ['alerts', 'definitions'], item: Alert, ...PAGES });

export const INTEGRATIONS = accountList({
  noun: 'integrations',
  path: ['notifications', 'integrations'],
  item: Integration,
  ...PAGES,
});

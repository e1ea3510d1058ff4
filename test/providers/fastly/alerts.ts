import { alertResource, integrationResource } from '../../../mocks/fastly/alerts/terraform.ts';
import { fastly } from '../../contract/cdns/fastly.ts';
import type { FamilyCases } from '../../contract/families/suite.ts';

export const ERRORS = {
  name: 'errors',
  description: 'Too many 5xx Managed by Terraform',
  service_id: 'shop',
  source: 'domains',
  metric: 'status_5xx_rate',
  dimensions: { domains: ['shop.example.com'] },
  evaluation_strategy: { type: 'above_threshold', period: '5m', threshold: 0.1 },
};

export const DATADOG = { name: 'datadog', type: 'datadog', config: { site: 'datadoghq.eu', apikey: 'SECRET-key' } };

export const ALERTING: FamilyCases = {
  cdn: fastly,
  arrange({ account }) {
    const integration = account.integrations.create(DATADOG);
    return { integration, alert: account.alerts.create({ ...ERRORS, integration_ids: [integration] }) };
  },
  resources: ({ account, alert, integration }) => [
    alertResource(account, alert),
    integrationResource(account, integration),
  ],
  calls: /^\/(alerts|notifications)\//,
  grant: /access to alerts and integrations/,
  types: {
    fastly_alert: {
      edit: { make: ({ account, alert }) => account.alerts.update(alert, { metric: 'hits' }), finds: 'changed metric' },
      remove: ({ account, alert }) => account.alerts.delete(alert),
      stranger: ({ account }) => account.alerts.create({ ...ERRORS, name: 'stray' }),
      destroying: 'fastly/alert-destroyed',
    },
    fastly_integration: {
      edit: {
        make: ({ account, integration }) =>
          account.integrations.update(integration, { config: { site: 'datadoghq.com', apikey: 'SECRET-2' } }),
        finds: 'changed config > site',
      },
      remove: ({ account, integration }) => account.integrations.delete(integration),
      stranger: ({ account }) => account.integrations.create({ ...DATADOG, name: 'stray' }),
      destroying: 'fastly/integration-destroyed',
    },
  },
};

import { block, type FieldTable, int, map, prose, set, text } from '../../../core/value/fields.ts';

/** The provider adds this to an alert's description, and leaves it out of state. */
export const SIGNATURE = 'Managed by Terraform';

function unsigned(description: string): string {
  return (description.endsWith(SIGNATURE) ? description.slice(0, -SIGNATURE.length) : description).trim();
}

export const ALERT: FieldTable = {
  name: text({ severity: 'low' }),
  description: prose({ severity: 'low', canonical: unsigned }),
  service_id: text(),
  source: text(),
  metric: text(),
  dimensions: block({ domains: set(), origins: set() }),
  evaluation_strategy: block({ type: text(), period: text(), threshold: int(), ignore_below: int() }),
  integration_ids: set({ severity: 'high' }),
};

export const INTEGRATION: FieldTable = {
  name: text({ severity: 'low' }),
  description: prose({ severity: 'low' }),
  type: text({ severity: 'high' }),
  // Keys, webhooks and people's addresses.
  config: map({ severity: 'high', secret: true }),
};

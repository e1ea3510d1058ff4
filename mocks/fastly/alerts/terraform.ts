import type { Account } from '../console/account.ts';
import type { Input } from '../schema/fields.ts';
import { identifier, type StateResource, stateResource } from '../terraform/document.ts';

export function alertResource({ alerts }: Account, id: string): StateResource {
  const { description, dimensions, evaluation_strategy, integration_ids, ...fields } = alerts.get(id);
  const hasDimensions = Object.keys(dimensions as Input).length > 0;
  const attributes = {
    id,
    ...fields,
    description:
      String(description)
        .replace(/Managed by Terraform$/, '')
        .trim() || null,
    dimensions: hasDimensions ? [{ domains: [], origins: [], ...(dimensions as Input) }] : [],
    evaluation_strategy: [{ ignore_below: 0, ...(evaluation_strategy as Input) }],
    integration_ids: (integration_ids as string[]).length > 0 ? integration_ids : null,
  };
  return stateResource('fastly_alert', attributes, { name: identifier(String(fields.name)) });
}

/** `config` is as the code has it, with no mark that it is sensitive. */
export function integrationResource({ integrations }: Account, id: string): StateResource {
  const { status: _, ...fields } = integrations.get(id);
  return stateResource('fastly_integration', { id, ...fields }, { name: identifier(String(fields.name)) });
}

import type { Account } from '../console/account.ts';
import { identifier, type StateResource, stateResource } from '../terraform/document.ts';

export function authorizationResource({ authorizations }: Account, id: string): StateResource {
  const fields = authorizations.get(id);
  return stateResource('fastly_service_authorization', { id, ...fields }, { name: identifier(String(fields.user_id)) });
}

import { z } from 'zod';
import type { AllowedCall } from '../../../http/allow-list.ts';
import { answersBy } from '../../../http/error-rules.ts';
import { accountList } from '../api/account-list.ts';
import { ERROR_RULES } from '../api/errors.ts';

/** No call here reaches the keys or values of a KV store, or the secrets of a secret store. */
export const ALLOW_LIST: readonly AllowedCall[] = [
  ...['stores/kv', 'stores/secret', 'stores/config', 'acls'].flatMap((path): AllowedCall[] => [
    `GET /resources/${path}`,
    `GET /resources/${path}/*`,
  ]),
  'GET /resources/stores/config/*/items',
  'GET /resources/acls/*/entries',
  'PUT /resources/stores/config/*',
  'PATCH /resources/stores/config/*/items',
  'PATCH /resources/acls/*/entries',
];

export const ANSWERS = answersBy({
  ...ERROR_RULES,
  forbidden: {
    who: 'The API token',
    advice:
      'Stores and Compute ACLs belong to the account: use a token that is not limited to some services, with the scope global:read, or global to repair.',
  },
  advice: "Try again, or look under Resources in Fastly's console.",
});

export const Store = z.object({ id: z.string(), name: z.string() });

const stores = (kind: string): { path: string[]; item: typeof Store } => ({
  path: ['resources', 'stores', kind],
  item: Store,
});

/** By the kind of the resource. */
export const LISTS = {
  'kv-store': accountList({ noun: 'KV stores', ...stores('kv'), paging: 'cursor', pageSize: 1000 }),
  'config-store': accountList({ noun: 'config stores', ...stores('config'), paging: 'none' }),
  'secret-store': accountList({ noun: 'secret stores', ...stores('secret'), paging: 'cursor', pageSize: 200 }),
  'compute-acl': accountList({ noun: 'Compute ACLs', path: ['resources', 'acls'], item: Store, paging: 'cursor' }),
};

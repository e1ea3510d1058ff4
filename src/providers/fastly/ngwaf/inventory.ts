// What the WAF has that no state does: in the account, and inside the workspaces that states have or add to.

import { unique } from '../../../core/collections.ts';
import { redact } from '../../../core/secrets/placeholder.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import { type Item, listed, splitId } from './api.ts';
import { KINDS } from './kinds.ts';

export async function list(context: ReadContext): Promise<Listing['items']> {
  const resources = context.fleet.flatMap((service) => service.resources);
  const managed = new Set(resources.map(({ id }) => id));
  const workspaces = unique(
    resources.flatMap(({ kind, id }) => (kind === 'waf-workspace' ? id : (splitId(id).workspace ?? []))),
  );
  const lists = Object.entries(KINDS).flatMap(([kind, { noun, collection, isInWorkspace, isOne }]) =>
    (isInWorkspace ? workspaces : [undefined]).map(async (workspace): Promise<Listing['items']> => {
      const byId = await listed({ name: collection, workspace }, context);
      return [...(byId?.values() ?? [])]
        .filter((item) => (isOne?.(item) ?? true) && !(workspace && isTheAccounts(item)))
        .map((item) => ({
          id: workspace ? `${workspace}/${item.id}` : item.id,
          name: nameOf(item, noun),
          kind,
          serving: 'not-applicable' as const,
        }))
        .filter(({ id }) => !managed.has(id));
    }),
  );
  return (await Promise.all(lists)).flat();
}

function isTheAccounts({ scope }: Item): boolean {
  return typeof scope === 'object' && scope !== null && 'type' in scope && scope.type === 'account';
}

/** A virtual patch's description is a paragraph, and its id is its name. */
function nameOf({ id, name, field, description, mode }: Item, noun: string): string {
  const given = name || field || (mode === undefined && description);
  return typeof given === 'string' && given !== '' ? redact(given, '…') : `${noun} ${id}`;
}

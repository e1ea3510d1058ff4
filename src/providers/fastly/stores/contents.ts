// The entries of a config store or a Compute ACL, where no state manages them.

import type { Unmanaged } from '../../../core/diff/report.ts';
import { quoted } from '../../../core/text/words.ts';
import { textAt } from '../../../core/value/value.ts';
import type { ContentsSource } from '../../kit/read/contents.ts';
import type { ManagedService } from '../../provider.ts';
import { unmanagedResult } from '../kinds/contents.ts';
import { ACL_ENTRIES, aclEntries, STORE_ENTRIES, storeEntries } from './entries.ts';

const HOLDERS = [
  { kind: 'config-store', noun: 'config store', filledBy: 'store-entries', table: STORE_ENTRIES, read: storeEntries },
  { kind: 'compute-acl', noun: 'Compute ACL', filledBy: 'compute-acl-entries', table: ACL_ENTRIES, read: aclEntries },
];

export function contentsOf({ id, resources }: ManagedService): ContentsSource[] {
  return HOLDERS.flatMap(({ kind, noun, filledBy, table, read }): ContentsSource[] => {
    const [holder, filler] = [kind, filledBy].map((wanted) => resources.find((one) => one.kind === wanted));
    const owner = filler ?? holder;
    if (!owner || (filler && !unmanagedResult(filler))) return [];
    return [
      {
        key: `${owner.provider}:${filledBy}:${id}`,
        label: `${noun} ${quoted(textAt(holder?.fields, 'name') || id)}`,
        owner,
        table,
        read: (http, limit) => read(http, id, limit).then((values) => values && { values }),
      },
    ];
  });
}

export function importedWith(store: Unmanaged): Unmanaged[] {
  return HOLDERS.filter(({ kind }) => kind === store.kind).map(({ filledBy }) => ({
    ...store,
    kind: filledBy,
    id: `${store.id}/entries`,
  }));
}

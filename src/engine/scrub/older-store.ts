// An earlier release stored in clear what the masking rule finds now.
import { unique } from '../../core/collections.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { maskByRuleAt, maskPath } from '../../core/secrets/masking-rule.ts';
import { placeholder, redact } from '../../core/secrets/placeholder.ts';
import { count } from '../../core/text/words.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import { group } from '../../core/value/value.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Cells } from '../../store/scrubbing.ts';
import type { Store } from '../../store/store.ts';
import { pinAnew } from '../holds/cover.ts';
import { settleFailedApplies } from './older-failed-applies.ts';
import { type Masking, Scrubber, type StoredResource } from './scrubber.ts';
import { scrubServiceRows } from './service-rows.ts';
import { keepingStateHashes } from './state-hashes.ts';

/** Raise it when the rule masks more, and every store is scrubbed once again. */
const RULE_EDITION = '1';

/** The audit log outlives the holds and snapshots that would show such a header to be a secret. */
const HELD_HEADER = /(?<=› headers › [^:›]{1,100}: )[^‹]+?(?=, for |\. |$)/g;

const OF_NO_SERVICE: readonly Cells[] = [
  ...(['pushes', 'reviews', 'holds', 'requests', 'standby', 'outbox'] as const).map((table) => ({ table })),
  { table: 'reviews', column: 'summary' },
];

/** Call it before anything reads the store. It can be cut off at any point, and is then done again. */
export async function scrubOlderStore(
  store: Store,
  { providers, mask, now }: { providers: readonly Provider[]; mask: Mask; now: number },
): Promise<void> {
  if (await store.scrubbing.isDone(RULE_EDITION)) return;
  const hasHistory = await store.transaction(async (within) => {
    await settleFailedApplies(within, now);
    const { rows, entries } = await scrubAll(within, byRule(providers), mask);
    const summary = `Secrets that an earlier release kept in clear were masked in ${count(rows, 'record')}, and in ${entries} of this log's entries. Earlier backups and logs still hold them, so change those secrets.`;
    if (rows + entries > 0)
      await within.audit.append({ at: now, actor: 'Driftline', action: 'store.scrubbed', service: 'store:', summary });
    return (await within.lastUsedAt()) !== undefined;
  });
  if (hasHistory) await store.scrubbing.compact();
  await store.scrubbing.noteDone(RULE_EDITION);
}

async function scrubAll(store: Store, masking: Masking, mask: Mask): Promise<{ rows: number; entries: number }> {
  const { scrubbing } = store;
  const scrubber = new Scrubber(masking, mask);
  const scrub = (row: string): string => scrubber.row(row);
  let rows = 0;
  for (const service of await scrubbing.services()) {
    rows += await keepingStateHashes(store, service, () => scrubServiceRows(store, service, scrubber));
    const paths = { table: 'services', column: 'secret_paths', where: ['key', service] } as const;
    rows += await scrubbing.rewrite(paths, (row) => scrubber.secretPaths(row));
  }
  scrubber.turnTo([]);
  for (const cells of OF_NO_SERVICE) rows += await scrubbing.rewrite(cells, scrub);
  const entries = await scrubbing.rewrite({ table: 'audit' }, scrub);
  await scrubbing.dropCopies();
  const pins = (await store.holds.inForce()).flatMap((hold) => hold.pins ?? []);
  for (const service of unique(pins.map((pin) => pin.service))) await pinAnew(store, service, mask);
  return { rows, entries };
}

function byRule(providers: readonly Provider[]): Masking {
  // A resource that has left its state is known only by its key.
  const tableOf = ({ key, fields = group([]) }: StoredResource): FieldTable => {
    const [provider = '', kind = '', ...id] = key.split(':');
    const blank = { address: '', type: '', stateName: '', secretPaths: [], ignores: [], notes: [] };
    const resource = { ...blank, key, provider, kind, id: id.join(':'), fields };
    return providers.find(({ name }) => name === provider)?.tableOf?.(resource) ?? {};
  };
  return {
    value: (resource, placed, mask) => maskByRuleAt(tableOf(resource), placed, mask),
    path: (resource, path, mask) => maskPath(tableOf(resource), path, mask),
    prose: (text) => redact(text.replace(HELD_HEADER, placeholder())),
  };
}

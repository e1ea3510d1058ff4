import { caching, minimalTree, origin, pathIs, rule } from '../../mocks/akamai/trees/builders.ts';
import { ServedView } from '../../src/api/served.ts';
import { rowsOf, search } from '../../src/app/features/service/configuration/rows.ts';
import { treeOf } from '../../src/app/features/service/configuration/tree.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { hashOfServed, servedPartOf } from '../../src/core/served/served.ts';
import type { FieldTable } from '../../src/core/value/fields.ts';
import type { JsonObject } from '../../src/core/value/json.ts';
import { normalise } from '../../src/core/value/normalise.ts';
import { CONTENT } from '../../src/providers/akamai/fields/tables.ts';
import { DICTIONARY_ITEMS } from '../../src/providers/fastly/fields/versionless.ts';
import { atMost, type Figure, inTurn, median, msFor } from '../rig/figures.ts';

const mask = createMask(new Uint8Array(32));

export async function configuration(): Promise<Figure[]> {
  const children = Array.from({ length: 5000 }, (_, index) =>
    rule(`page-${index}`, {
      criteria: [pathIs(`/${index}/*`)],
      behaviors: [origin(`${index}.example.net`), caching('1d')],
    }),
  );
  const items = Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [`/old/${index}`, `/new/${index}`]));
  return [
    ...(await measure('A tree of 5,000 rules', CONTENT, { rules: { rules: minimalTree(...children) } })),
    ...(await measure('A dictionary of 10,000 items', DICTIONARY_ITEMS, { items })),
  ];
}

/** What the page does before it draws, and what a scan adds when it has kept its read. */
async function measure(what: string, table: FieldTable, raw: JsonObject): Promise<Figure[]> {
  const reading = { key: 'key', table, fields: normalise(table, raw, { side: 'live', mask }) };
  const { fields } = servedPartOf(reading);
  const answer = JSON.stringify([
    { key: 'key', name: '', status: 'live', fields, marks: [], unknown: [], notCompared: [] },
  ]);
  const open = (): ReturnType<typeof treeOf>[] =>
    ServedView.shape.resources.unwrap().parse(JSON.parse(answer)).map(treeOf);
  const roots = open();
  const rounds = await inTurn(9, async () => ({
    opening: await msFor(open),
    searching: await msFor(() =>
      rowsOf(roots, { found: search(roots, ['42'], false), chosen: new Map(), revealed: [] }),
    ),
    scanning: await msFor(() => hashOfServed([{ ...reading, fields: { ...reading.fields } }])),
  }));
  const usual = (key: 'opening' | 'searching' | 'scanning'): number => median(rounds.map((round) => round[key]));
  return [
    atMost(500, `${what}: from the answer to the tree`, usual('opening'), 'ms'),
    atMost(100, 'A search', usual('searching'), 'ms'),
    atMost(1, 'Added to a quiet scan', usual('scanning'), 'ms'),
  ];
}

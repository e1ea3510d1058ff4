import { caching, minimalTree, origin, pathIs, responseHeader, rule } from '../../mocks/akamai/trees/builders.ts';
import { compare } from '../../src/core/diff/compare.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import type { FieldTable } from '../../src/core/value/fields.ts';
import { normalise } from '../../src/core/value/normalise.ts';
import { CONTENT } from '../../src/providers/akamai/fields/tables.ts';
import { DICTIONARY_ITEMS } from '../../src/providers/fastly/fields/versionless.ts';
import { atMost, type Figure, inTurn, median, msFor, noted } from '../rig/figures.ts';

const mask = createMask(new Uint8Array(32));

export async function comparing(): Promise<Figure[]> {
  return [
    ...(await measure('Two rule trees of 1,500 elements', CONTENT, trees(), 4)),
    ...(await measure('Two dictionaries of 100,000 items', DICTIONARY_ITEMS, dictionaries(), 3)),
  ];
}

/** From both sides' text to their differences, so parsing them is part of the time. */
async function measure(what: string, table: FieldTable, sides: object[], edits: number): Promise<Figure[]> {
  const [state = '', live = ''] = sides.map((side) => JSON.stringify(side));
  const compareBoth = (): void => {
    const before = normalise(table, JSON.parse(state), { side: 'state', mask });
    const { length } = compare(table, before, normalise(table, JSON.parse(live), { side: 'live', mask })).differences;
    if (length !== edits) throw new Error(`${edits} edits gave ${length} differences.`);
  };
  const rounds = await inTurn(25, async () => ({
    parsing: await msFor(() => [JSON.parse(state), JSON.parse(live)]),
    comparing: await msFor(compareBoth),
  }));
  const usual = (key: 'parsing' | 'comparing'): number => median(rounds.map((round) => round[key]));
  return [
    noted(`${what}: JSON.parse`, usual('parsing'), 'ms'),
    noted('Parsed and compared', usual('comparing'), 'ms'),
    atMost(20, 'How much longer', usual('comparing') / usual('parsing'), 'times'),
  ];
}

/** 375 rules with a criterion and three behaviors each. One is changed, one removed, one added and one moved. */
function trees(): object[] {
  const page = (path: string): ReturnType<typeof rule> =>
    rule(path, {
      criteria: [pathIs(`/${path}/*`)],
      behaviors: [origin(`${path}.example.net`), caching('1d'), responseHeader('X-Page', path)],
    });
  const sections = Array.from({ length: 25 }, (_, section) =>
    rule(`Section ${section}`, {
      children: Array.from({ length: 15 }, (_, index) => page(`page-${section}-${index}`)),
    }),
  );
  const edited = structuredClone(sections);
  edited[0]?.children[0]?.behaviors.splice(1, 1, caching('1m'));
  edited[1]?.children.pop();
  edited[2]?.children.push(rule('Emergency', { behaviors: [caching('1s')] }));
  edited[3]?.children.push(...(edited[4]?.children.splice(0, 1) ?? []));
  return [sections, edited].map((children) => ({ rules: { rules: minimalTree(...children) } }));
}

function dictionaries(): object[] {
  const items = Object.fromEntries(Array.from({ length: 100_000 }, (_, index) => [`/old/${index}`, `/new/${index}`]));
  const { '/old/1': _, ...rest } = items;
  return [{ items }, { items: { ...rest, '/old/2': '/elsewhere', '/newest': '/' } }];
}

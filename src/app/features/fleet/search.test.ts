import { expect, test } from 'vitest';
import type { FleetRow } from '../../../api/views.ts';
import { chosenIn, type Filter, toggled } from './filter.ts';
import { createIndexer, searchFleet } from './search.ts';

function row(name: string, facts: Partial<FleetRow>): FleetRow {
  return {
    ...{ provider: 'fastly', id: `id-${name}`, name, kind: 'service', versions: {}, checkedAt: 0, observations: [] },
    ...{ hostnames: [`${name}.example.com`], addresses: [`module.edge.${name}`], stateNames: ['prod'], severities: [] },
    ...{ problemCount: 0, notComparedCount: 0, ignoredCount: 0, heldCount: 0, isHeld: false },
    verdicts: { health: 'in-sync', serving: 'yes', matchesState: 'yes' },
    ...facts,
  };
}

const index = createIndexer((provider) => (provider === 'azure' ? 'Front Door' : provider))([
  row('shop', { verdicts: { health: 'down', serving: 'no', matchesState: 'no' }, severities: ['critical', 'low'] }),
  row('api', { verdicts: { health: 'drifted', serving: 'yes', matchesState: 'no' }, severities: ['high'] }),
  row('video', { provider: 'akamai', labels: ['live', 'eu'] }),
  row('book', { provider: 'azure', stateNames: ['test'], labels: ['eu'] }),
]);

test.each<[Filter, string[]]>([
  [{ q: 'ID-API' }, ['api']],
  [{ q: 'edge.video' }, ['video']],
  [{ q: ' front  door ' }, ['book']],
  [{ q: 'https://shop.example.com:443/cart?id=1' }, ['shop']],
  [{ health: 'down' }, ['shop']],
  [{ health: 'down,drifted,nonsense' }, ['shop', 'api']],
  [{ health: 'nonsense' }, ['shop', 'api', 'video', 'book']],
  [{ verdict: 'differs' }, ['shop', 'api']],
  [{ severity: 'low' }, ['shop']],
  [{ cdn: 'akamai,azure', label: 'eu', state: 'prod' }, ['video']],
  [{ label: 'gone' }, []],
])('%j finds %j', (filter, names) => {
  expect(searchFleet(index, filter).rows.map(({ name }) => name)).toEqual(names);
});

test('a value is counted under every filter but its own facet', () => {
  const { counts } = searchFleet(index, { cdn: 'akamai', label: 'eu' });
  expect(Object.fromEntries(counts.cdn)).toEqual({ fastly: 0, akamai: 1, azure: 1 });
  expect(Object.fromEntries(counts.state)).toEqual({ prod: 1, test: 0 });
});

test('a value with a comma or a percent sign survives the URL', () => {
  const filter = toggled({ state: 'prod' }, 'state', 'a,b%2C');
  expect(chosenIn(filter, 'state')).toEqual(['prod', 'a,b%2C']);
  expect(toggled(filter, 'state', 'a,b%2C')).toEqual({ state: 'prod' });
});

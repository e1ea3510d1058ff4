import { describe, expect, test } from 'vitest';
import { readDocument } from './read-document.ts';

const read = (text) => readDocument(new TextEncoder().encode(text));
const resource = (name, instances, more = {}) => ({ mode: 'managed', type: 't', name, instances, ...more });
const state = (...resources) => JSON.stringify({ version: 4, serial: 1, resources }, null, 2);

test('addresses are those of `terraform state list`, without data sources and deposed objects', async () => {
  const keys = [0, '0', 'a.b[0]', 'quo"te\\', '$' + '{x}%{y}', 'café\n\u0007'];
  const { instances } = await read(
    state(
      resource('plain', [{}, { deposed: '0a1b2c3d' }]),
      resource(
        'keyed',
        keys.map((index_key) => ({ index_key })),
      ),
      resource('inner', [{}], { module: 'module.cdn["eu"].module.leaf[1]' }),
      resource('looked_up', [{}], { mode: 'data' }),
      resource('none', []),
    ),
  );
  expect(instances.map(({ address }) => address)).toEqual([
    't.plain',
    't.keyed[0]',
    't.keyed["0"]',
    't.keyed["a.b[0]"]',
    't.keyed["quo\\"te\\\\"]',
    't.keyed["$$' + '{x}%%{y}"]',
    't.keyed["café\\n\\u0007"]',
    'module.cdn["eu"].module.leaf[1].t.inner',
  ]);
});

describe('bad input is refused with its cause, and never quoted', () => {
  const good = state(resource('SECRET', [{ attributes: { token: 'SECRET }' } }]));
  test.each([
    [/empty/, ' \n'],
    [/not a JSON state/, 'SECRET'],
    [/cut off/, good.slice(0, -20)],
    [/not valid JSON/, good.replace('"SECRET }"', 'SECRET')],
    [/nested deeper/, `{"a":${'['.repeat(100_000)}`],
    [/damaged: resources\[0\]\.instances/, state(resource('a', 'SECRET'))],
    [/state pull/, '{"SECRET": 1}'],
  ])('%s', async (cause, text) => {
    await expect(read(text)).rejects.toThrow(cause);
    await expect(read(text)).rejects.not.toThrow(/SECRET/);
  });

  test('too large', async () => {
    await expect(readDocument(new Uint8Array(200 * 1024 * 1024 + 1))).rejects.toThrow(/200 MB/);
  });
});

// What was written, or is on its way to the store, when a value turns out to be secret.
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/core/time/clock.ts';
import { Archive } from '../../src/store/archive.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { createNotifyingWorld } from '../support/notifying.ts';
import { createWorld } from '../support/world.ts';

const setHost = ({ account }, default_host) => account.change('shop', { settings: { default_host } });
const markHost = (world) =>
  world.editState((_, instance) => {
    instance.sensitive_attributes = [[{ type: 'get_attr', value: 'default_host' }]];
  });
const unavailable = () => new Response(null, { status: 503 });

test.each(['waits', 'is being tried'])('a message that %s loses its values, and still arrives', async (when) => {
  const world = await (
    await createNotifyingWorld({ channels: { webhook: { hasValues: true, severity: 'low' } } })
  ).settle();
  const waiting = async () => JSON.stringify(await world.store.outbox.waiting('webhook'));
  const widen = async () => {
    markHost(world);
    await world.engine.scanner.refresh();
  };
  world.answers.webhook = unavailable;
  setHost(world, 'hunter2.example.com');
  await world.step();
  await world.step(11 * MINUTE);
  expect(await waiting()).toContain('hunter2');

  if (when === 'waits') await widen();
  else {
    world.answers.webhook = () => widen().then(unavailable);
    await world.tick(MINUTE);
  }
  expect(await waiting()).not.toContain('hunter2');
  delete world.answers.webhook;
  await world.step(5 * MINUTE);
  expect(world.titles()).toEqual(['shop · Default host changed']);
});

test('a reading of history that was under way leaves nothing in the archive under the old mask', async () => {
  const folder = temporaryFolder();
  const world = await createWorld({ database: join(folder, 'driftline.db') });
  for (const host of ['hunter2.example.com', 'plain.example.com']) {
    setHost(world, host);
    world.clock.advance(MINUTE);
  }
  world.writeState();
  await world.scan();
  const { put } = Archive.prototype;
  const late = vi.spyOn(Archive.prototype, 'put').mockImplementationOnce(async function (...entry) {
    markHost(world);
    await world.scan();
    return put.apply(this, entry);
  });
  await world.engine.history.catchUp();
  expect(JSON.stringify(late.mock.calls)).toContain('hunter2');
  late.mockRestore();
  await world.store.close();
  expect(contentsOf(folder).includes('hunter2')).toBe(false);
});

test('a hold until the value changes goes on, since the value is the same', async () => {
  const world = await createWorld();
  setHost(world, 'hunter2.example.com');
  await world.scan();
  const { id } = await world.engine.holds.place({ service: 'shop', path: [], reason: 'Test', until: 'change' }, 'ana');
  markHost(world);
  expect((await world.scan()).episodes).toMatchObject([{ hold: id, problem: { live: { kind: 'secret' } } }]);
});

test.each(['drifted', 'absorbed'])('a %s set leaves no member in a path, a hold or the audit log', async (how) => {
  const folder = temporaryFolder();
  const world = await createWorld({ database: join(folder, 'driftline.db') });
  const compress = (extensions) => world.account.change('shop', { gzip: [{ name: 'text', extensions }] });
  compress('css hunter1');
  world.writeState();
  await world.scan();
  compress('css hunter2');
  const { episodes } = await world.scan();
  if (how === 'absorbed') {
    world.clock.advance(11 * MINUTE);
    world.writeState();
    await world.scan();
  }
  const { id } = await world.engine.holds.place({ episode: episodes[0].id, reason: 'Test', until: 'change' }, 'ana');
  world.editState((_, instance) => {
    instance.sensitive_attributes = [[{ value: 'gzip' }, { value: 0 }, { value: 'extensions' }]];
  });
  const view = await world.scan();
  expect(view.episodes).toMatchObject([{ hold: id, problem: { path: ['gzip', 'text', 'extensions'] } }]);
  expect([view.outcomes, view.episodes[0].absorbedAt !== undefined]).toEqual([['open'], how === 'absorbed']);
  await world.store.close();
  expect(contentsOf(folder).match(/.{0,60}hunter/g)).toBeNull();
});

test('a value that a failed apply left in state is masked in history too', async () => {
  const folder = temporaryFolder();
  const world = await createWorld({ database: join(folder, 'driftline.db') });
  world.editState((state) => Object.assign(state, { default_host: 'hunter2.example.com' }));
  expect((await world.scan()).report.resources[0].unapplied).toMatchObject([{ state: 'hunter2.example.com' }]);
  markHost(world);
  await world.scan();
  await world.store.close();
  expect(contentsOf(folder).match(/.{0,60}hunter/g)).toBeNull();
});

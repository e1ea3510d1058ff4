import { expect, onTestFinished, test, vi } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import { soleHost } from '../../src/cli/server/host.ts';
import { Engine } from '../../src/engine/engine.ts';
import { Store } from '../../src/store/store.ts';
import { newDatabase } from '../support/database.ts';

/** `watching` has the engines that were started and have not been told to stop. */
async function startHost() {
  const store = await Store.open((await newDatabase())());
  const [{ stop }, stopped] = [Engine.prototype, new Set()];
  const watch = vi.spyOn(Engine.prototype, 'watch').mockReturnValue();
  vi.spyOn(Engine.prototype, 'stop').mockImplementation(function () {
    stopped.add(this);
    return stop.call(this);
  });
  const transport = { clock: createManualClock() };
  const host = soleHost({ store, transport, sources: [], providers: [], digestKey: new Uint8Array(32) });
  onTestFinished(() => host.stop().then(() => store.close()));
  await host.start();
  return { host, watching: () => watch.mock.contexts.filter((engine) => !stopped.has(engine)) };
}

test('no engine runs on after a stop, however far a restart had got', async () => {
  for (let ticks = 0; ticks < 20; ticks++) {
    const { host, watching } = await startHost();
    const restarting = host.restart();
    for (let tick = 0; tick < ticks; tick++) await undefined;
    await Promise.all([host.stop(), restarting]);
    expect(watching().length).toBe(0);
    vi.restoreAllMocks();
  }
});

test('two restarts at once leave one engine running', async () => {
  const { host, watching } = await startHost();
  await Promise.all([host.restart(), host.restart()]);
  expect(watching().map((engine) => engine === host.engine())).toEqual([true]);
});

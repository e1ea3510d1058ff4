// Runs a world's engine on its own timers, in simulated time, with the time-outs and budgets of real use.
import { onTestFinished, vi } from 'vitest';
import { InstantChannel, instantCrypto } from '../../bench/rig/one-thread.ts';
import { withChannels } from './channels.ts';

export async function createWatchedWorld(createWorld) {
  vi.useFakeTimers({
    now: Date.parse('2026-03-02T09:00:00Z'),
    toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'],
  });
  for (const [name, instant] of Object.entries(instantCrypto))
    vi.spyOn(crypto.subtle, name).mockImplementation(instant);
  vi.stubGlobal('MessageChannel', InstantChannel);
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const clock = { now: () => Date.now(), sleep, advance: (ms) => vi.setSystemTime(Date.now() + ms) };
  const world = withChannels(await createWorld({ clock, intervalMs: undefined }), { timeoutMs: 20_000 });
  return Object.assign(world, {
    /** Starts watching, as `serve` does. */
    start(options = {}) {
      void world.engine.stop();
      world.restart(options);
      world.engine.watch();
    },
    pass: (ms) => vi.advanceTimersByTimeAsync(ms),
    interval: () => world.engine.views.sources().connections.find(({ serviceCount }) => serviceCount > 0).intervalMs,
    /** The fleet's row for the world's own service, and for those that were added. */
    async rows() {
      const { services } = await world.engine.views.fleet();
      const own = services.find(({ id }) => id === world.service.id);
      return { own, others: services.filter(({ name }) => name.startsWith('site-')) };
    },
  });
}

function sleep(ms, signal = undefined) {
  return new Promise((wake) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      wake();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', end);
  });
}

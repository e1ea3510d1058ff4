// Plays a script against a world, and notes what the simulator really served at each instant.
import fc from 'fast-check';
import { HOUR, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { withHistory } from '../support/history.ts';

const value = fc.integer({ min: 20, max: 80 });
const act = (name: string, weight: number, argument = fc.constant(0)) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), argument, fc.integer({ min: 6 * SECOND, max: 9 * SECOND })),
});
const change = [act('edit', 4, value), act('undo', 3), act('apply', 2, value)];

/** What happens before the first scan, and then rounds that each end in a scan. */
export const scripts = fc.record({
  keepsStates: fc.boolean(),
  before: fc.array(fc.oneof(...change), { maxLength: 3 }),
  rounds: fc.array(
    fc.record({
      acts: fc.array(fc.oneof(...change, act('refresh', 1), act('failApply', 1), act('switchOff', 1)), {
        maxLength: 3,
      }),
      scan: fc.constantFrom('good', 'good', 'slow', 'failed', 'afterRestart'),
    }),
    { minLength: 4, maxLength: 8 },
  ),
});

export interface Truth {
  at: number;
  setting: number;
  origin: string;
  isServing: boolean;
}

/** Front Door's log is read every ten minutes, and a reading that failed is tried again after a pause. */
export async function readLateRecords(world) {
  await world.watch();
  world.clock.advance(20 * MINUTE);
  await world.watchFor(1);
}

export async function play(createWorld, { keepsStates, before, rounds }) {
  const world = withHistory(await createWorld(), { keepsStates });
  const { clock, setting, simulator } = world;
  const truths: Truth[] = [];
  const note = () => {
    const isServing = world.isServing();
    const served = isServing ? { setting: setting.get(), origin: world.origin.get() } : truths.at(-1);
    truths.push({ ...served, at: clock.now(), isServing });
  };
  let applied = setting.get();
  const record = () => {
    applied = setting.get();
    world.save(() => world.writeState(world.resources()));
  };
  const acts = {
    edit: setting.set,
    undo: () => setting.set(applied),
    apply(to) {
      setting.set(to);
      record();
    },
    refresh: record,
    failApply: () => world.save(() => world.failApply('never.example.com')),
    switchOff: world.switchOff,
  };
  const perform = (steps, pause = 0) => {
    for (const [name, argument, ms] of steps) {
      // A CDN's records drop the fraction of a second.
      clock.advance(pause + ms - ((clock.now() + ms) % SECOND));
      if (world.isServing()) acts[name](argument);
      note();
    }
  };
  const scan = async (kind) => {
    const faults = simulator.faults.on({});
    const recover = kind === 'failed' ? faults.respond(403) : kind === 'slow' ? faults.delay(37) : undefined;
    clock.advance(2345);
    await world.engine.scanner.refresh();
    recover?.();
    await world.engine.history.catchUp();
  };

  note();
  perform(before, 2 * HOUR);
  clock.advance(2 * HOUR);
  await scan('good');
  for (const round of rounds) {
    const isStopped = round.scan === 'afterRestart';
    perform(round.acts, isStopped ? 2 * HOUR : 0);
    if (isStopped) world.after(HOUR, () => world.restart());
    await scan(round.scan);
  }
  await readLateRecords(world);
  return Object.assign(world, { truths, truthAt: (at) => truths.findLast((truth) => truth.at <= at) });
}

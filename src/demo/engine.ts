import { SCRIPT_MINUTES } from '../../mocks/demo/script.ts';
import { createDemoWorld, type DemoWorld } from '../../mocks/demo/world.ts';
import type { HostSimulator } from '../../mocks/hosts/simulator.ts';
import { type Clock, DAY, MINUTE, SECOND } from '../core/time/clock.ts';
import { Engine } from '../engine/engine.ts';
import type { Logger } from '../engine/runtime/logger.ts';
import type { Store } from '../store/store.ts';
import { codeAt, createDemoHost } from './code.ts';
import { carryOut } from './decisions.ts';
import { optionsFor } from './options.ts';
import { TimeMachine } from './time-machine.ts';

/**
 * A scan that finds nothing new only extends an observation, so the past needs just the first, the last and one after
 * each change. With an interval this long, the engine takes the time between them as watched.
 */
const PAST_INTERVAL_MS = SCRIPT_MINUTES * MINUTE;
/** Records are read no further back than the first scan, which leaves nothing to reconstruct but what scans missed. */
const PAST_RECORDS_MS = 30 * DAY;
/** As short as Akamai's request limit allows for this many properties. */
const INTERVAL_MS = 20 * SECOND;

/** The real engine over simulated CDNs. Its history is made by scanning them through a scripted month. */
export async function createDemoEngine(
  store: Store,
  realClock: Clock,
  logger: Logger,
): Promise<{ engine: Engine; world: DemoWorld; host: HostSimulator }> {
  const present = realClock.now();
  const clock = new TimeMachine(realClock, present - SCRIPT_MINUTES * MINUTE);
  const world = createDemoWorld(clock);
  const options = { ...optionsFor(world, clock), store, logger };

  const earlier = new Engine({ ...options, intervalMs: PAST_INTERVAL_MS, retentionMs: PAST_RECORDS_MS });
  await earlier.scanner.refresh();
  for (const { minutesAgo, isUnseen, service, decision, play } of world.script) {
    clock.advanceTo(present - minutesAgo * MINUTE);
    play();
    if (decision && service) await clock.withTimePassing(() => carryOut(earlier, service, decision, clock.now()));
    else if (!isUnseen) await earlier.scanner.refresh(service);
  }
  // One reading of each service's records gives the whole month its events and authors.
  await clock.withTimePassing(() => earlier.history.catchUp());
  const plans = world.plans();
  for (const [index, { name, text }] of plans.entries()) {
    clock.advanceTo(Math.max(clock.now(), present - (plans.length - index) * MINUTE));
    await earlier.reviews.submit(name, new TextEncoder().encode(text), 'Terraform CI');
  }
  clock.advanceTo(present);
  await earlier.scanner.refresh();

  clock.joinPresent();
  // The past has no use for the code, which loads in the background once the page can be served.
  const host = createDemoHost(clock);
  return { engine: new Engine({ ...options, code: codeAt(host, clock), intervalMs: INTERVAL_MS }), world, host };
}

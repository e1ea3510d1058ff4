import PQueue from 'p-queue';
import type { DemoView } from '../api/demo.ts';
import type { Identity } from '../core/access.ts';
import { SingleFlight } from '../core/single-flight.ts';
import type { Clock } from '../core/time/clock.ts';
import type { Engine } from '../engine/engine.ts';
import type { Logger } from '../engine/runtime/logger.ts';
import { Updates } from '../engine/runtime/updates.ts';
import type { ApiOptions } from '../proxy/api.ts';
import type { DemoControls } from '../proxy/demo-controls.ts';
import type { Store } from '../store/store.ts';
import { Causes } from './causes.ts';
import { createDemoEngine } from './engine.ts';
import { incidentsOf, incidentView } from './incidents.ts';
import { DemoRepository, HOTFIXED } from './repository.ts';

const STOP_POLL_MS = 100;

export const DEMO_OPERATOR: Identity = { name: 'Demo operator', role: 'operator' };

interface DemoOptions {
  /** Opens an empty store in memory. */
  openStore(): Promise<Store>;
  clock: Clock;
  logger: Logger;
}

export interface Demo extends Omit<ApiOptions, 'identify'> {
  demo: DemoControls;
  stop(): Promise<void>;
}

/** A demo from one reset to the next. */
interface Run {
  engine: Engine;
  causes: Causes;
  repository: DemoRepository;
  view(): Promise<DemoView>;
  stop(): Promise<void>;
}

/** The demo, already watching its fleet. It needs only web standards, so it runs in Node and in a browser alike. */
export async function startDemo(options: DemoOptions): Promise<Demo> {
  const updates = new Updates();
  // Two causes at once would pick the same service, and one during a reset would be lost with the old run.
  const turns = new PQueue({ concurrency: 1 });
  let run = await startRun(options, updates);

  const replaceRun = async (): Promise<DemoView> => {
    const earlier = run;
    run = await startRun(options, updates);
    updates.announce({ type: 'scan' });
    // Its last scan may be waiting for a throttled CDN, which is no reason to keep the visitor waiting.
    void earlier.stop().catch((err) => options.logger.error({ err }, 'The earlier demo did not stop'));
    return run.view();
  };
  const resetting = new SingleFlight(() => turns.add(replaceRun));
  const demo: DemoControls = {
    updates,
    view: () => run.view(),
    cause: (name) => turns.add(() => run.causes.cause(name)),
    act: (action) => turns.add(() => run.repository.act(action)),
    reset: () => resetting.join(),
  };
  return { engine: () => run.engine, demo, logger: options.logger, stop: () => turns.add(() => run.stop()) };
}

async function startRun({ openStore, clock, logger }: DemoOptions, updates: Updates): Promise<Run> {
  const store = await openStore();
  const { engine, world, host } = await createDemoEngine(store, clock, logger);
  const id = crypto.randomUUID();
  const startedAt = clock.now();
  const incidents = incidentsOf(world);
  const causes = new Causes({ engine, world, clock, spared: [...incidents.map(({ service }) => service), HOTFIXED] });
  const repository = new DemoRepository({ engine, world, host });
  const stopRelaying = engine.updates.listen((update) => updates.announce(update));
  engine.watch();
  return {
    engine,
    causes,
    repository,
    view: async () => ({
      run: id,
      incidents: await Promise.all(incidents.map((incident) => incidentView(incident, engine, startedAt))),
      hotfix: await repository.hotfix(),
      requests: repository.requests(),
      throttledUntil: causes.throttledUntil,
    }),
    stop: async () => {
      stopRelaying();
      await engine.stop();
      // The store cannot close in the middle of a write.
      while ((await engine.views.fleet()).scan.progress) await clock.sleep(STOP_POLL_MS);
      await engine.history.catchUp();
      await store.close();
    },
  };
}

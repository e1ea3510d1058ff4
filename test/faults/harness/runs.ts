// Learns a repair's steps from a clean run, and then runs it once for each fault at each step.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runToEnd } from '../../support/repairs.ts';
import { sampleOf } from '../../support/sample.ts';
import { arm, type Ending, FAULTS, type Fault, type KnownStep, TIMEOUT_MS } from './faults.ts';
import { breachesIn, type Evidence } from './invariants.ts';
import { Operator, type RepairApi } from './operator.ts';
import type { Scenario } from './scenario.ts';
import { Wire } from './wire.ts';

const HOUR = 3_600_000;

export interface Lesson extends Pick<Evidence, 'goal' | 'cleanActivations'> {
  steps: KnownStep[];
}

export interface Run {
  step: KnownStep;
  fault: Fault;
  ending: Ending;
}

/** A drifted world whose engine talks through a wire. `tamper` may give the engine other options. */
export async function stage(scenario: Scenario, tamper = (_world) => ({})) {
  const { cdn, offer, isUndo, meanwhile } = scenario;
  const world = await scenario.createWorld();
  const wire = new Wire(cdn, world);
  const original = isUndo && (await runToEnd(world, await world.prepare(offer)));
  world.clock.advance(60_000);
  meanwhile?.(world);
  world.restart({ transport: { fetch: wire.fetch, clock: world.clock, timeoutMs: TIMEOUT_MS }, ...tamper(world) });

  const { repairs } = world.engine;
  const api: RepairApi = {
    prepare: () => (original ? api.prepareUndo(original.id) : world.prepare(offer)),
    prepareUndo: (id) => repairs.prepareUndo(id, 'ana'),
    confirm: world.confirm,
    check: (id) => repairs.check(id),
    cancel: (id) => repairs.cancel(id, 'ana'),
    audit: () => world.engine.views.wholeAudit({}),
  };
  const operator = new Operator(api, wire, () => cdn.served(world));
  wire.repairNow = async () => operator.current && repairs.get(operator.current);
  return { scenario, world, wire, api, operator, start: cdn.served(world) };
}

export async function judge({ scenario, world, wire, api, operator, start }, rest): Promise<string[]> {
  world.clock.advance(HOUR);
  const { writes, rivalChanges } = wire;
  const { snapshots, confirmations } = operator;
  const [end, audit] = [scenario.cdn.served(world), await api.audit()];
  return breachesIn({ start, end, writes, rivalChanges, snapshots, confirmations, audit, ...rest });
}

export async function learn(scenario: Scenario): Promise<Lesson> {
  const staged = await stage(scenario);
  const { world, wire, api, operator } = staged;
  expect(scenario.isDone(world), 'before the repair').toBe(false);
  const { plan, status, message } = await operator.run(await api.prepare());
  expect([message ?? status, scenario.isDone(world)]).toEqual(['succeeded', true]);

  let previous = wire.writes[0];
  const steps = plan.steps.map(({ id }, index) => {
    const write = wire.writes.find(({ step }) => step === id);
    const followsWrite = index > 0 ? previous.step : undefined;
    previous = write ?? previous;
    const activates = Boolean(write?.activations.some(({ isStaging }) => !isStaging));
    return { id, isWrite: Boolean(write), path: previous.path, activates, followsWrite };
  });
  const cleanActivations = wire.writes.flatMap(({ activations }) => activations);
  const lesson = { steps, goal: scenario.cdn.served(world), cleanActivations };
  expect(await judge(staged, { ...lesson, ending: 'finish' })).toEqual([]);
  return lesson;
}

export function runsOf(scenario: Scenario, { steps }: Lesson, faults = Object.values(FAULTS).flat()): Run[] {
  return steps.flatMap((step) =>
    faults
      .filter(({ appliesTo }) => appliesTo?.(step, scenario) ?? true)
      .flatMap((fault) => (fault.endings ?? ['finish' as const]).map((ending) => ({ step, fault, ending }))),
  );
}

/** Answers with the invariants that the run breached. */
export async function play(scenario: Scenario, lesson: Lesson, { step, fault, ending }: Run, tamper?) {
  const staged = await stage(scenario, tamper);
  const { world, wire, api, operator } = staged;
  const prepared = await api.prepare();
  const hasStruck = arm(fault, { scenario, world, wire, step });
  const stopped = await operator.run(prepared);
  wire.intercept = undefined;
  world.clock.advance(60_000);
  await operator.end(stopped, ending);
  const breaches = await judge(staged, { ...lesson, fault, ending });
  await world.store.close();
  return hasStruck() ? breaches : ['the fault never struck'];
}

/** Only a fault times a request out, however busy the machine is. */
export function holdTimers(): void {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

export function survivesEveryFault(scenarios: Scenario[]): void {
  describe.for(scenarios)('$name', { tags: 'scaled', timeout: 600_000 }, (scenario) => {
    let lesson: Lesson;
    test.for(Object.entries(FAULTS))('survives %s at every step', async ([kind, faults]) => {
      holdTimers();
      lesson ??= await learn(scenario);
      const breaches = [];
      for (const run of sampleOf(runsOf(scenario, lesson, faults), scenario.name + kind)) {
        const found = await play(scenario, lesson, run).catch((error) => [`threw ${error.message}`]);
        breaches.push(...found.map((breach) => `${run.step.id}, ${run.fault.name}, ${run.ending}: ${breach}`));
      }
      expect(breaches, breaches.join('\n')).toEqual([]);
    });
  });
}

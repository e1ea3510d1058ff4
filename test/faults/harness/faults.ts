// The ways in which a step can fail.
import { vi } from 'vitest';
import type { Scenario } from './scenario.ts';
import type { Arrival, Wire } from './wire.ts';

export const TIMEOUT_MS = 20_000;
const LAG_MS = 5000;
const LONGEST_PAUSE_MS = 900_000;

/** What the operator does with a repair that has stopped part way. */
export type Ending = 'finish' | 'roll back' | 'abandon';

/** A step, as a clean run showed it. */
export interface KnownStep {
  id: string;
  isWrite: boolean;
  /** The path of its write, or of the write that it follows. */
  path: string;
  activates: boolean;
  followsWrite?: string;
}

export interface FaultContext {
  scenario: Scenario;
  world;
  wire: Wire;
  step: KnownStep;
}

export interface Fault {
  name: string;
  /** Left out, it applies to every step. */
  appliesTo?(step: KnownStep, scenario: Scenario): boolean;
  /** The request that it strikes. Left out, that is the step's write, or the first read of a step that only reads. */
  strikes?(arrival: Arrival, step: KnownStep): boolean;
  strike(arrival: Arrival, context: FaultContext): Promise<Response>;
  endings?: Ending[];
  /** Someone else wrote, so the repair is allowed to fail. */
  hasRival?: boolean;
  /** No check could have seen it coming, so the repair may overwrite the rival if it says so. */
  isRace?: boolean;
}

const writes = ({ isWrite }: KnownStep) => isWrite;
const firstRequest = (arrival: Arrival, { id }: KnownStep) => arrival.step === id;

function status(code: number) {
  return async () => Response.json({ msg: `Injected ${code}` }, { status: code });
}

function afterEffect(strike: Fault['strike']): Fault['strike'] {
  return (arrival, context) => arrival.deliver().then(() => strike(arrival, context));
}

/** The gateway's own timer fires, without the wait. */
async function timeOut({ request }: Arrival, { world }: FaultContext): Promise<Response> {
  world.clock.advance(TIMEOUT_MS);
  vi.advanceTimersByTime(TIMEOUT_MS);
  throw request.signal.reason;
}

/** Lasts until the repair gives up. Time passes ever faster meanwhile, since some steps wait for hours. */
function outage(_: Arrival, { world, wire }: FaultContext): Promise<Response> {
  let pauseMs = 500;
  wire.intercept = ({ step }) => {
    pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    if (step) world.clock.advance(pauseMs);
    return status(503)();
  };
  return status(503)();
}

function lagReads({ scenario: { cdn }, world, wire }: FaultContext): void {
  cdn.lagReads?.(world, LAG_MS);
  if (cdn.lagReads) return;
  const [answers, until] = [wire.answers(), world.clock.now() + LAG_MS];
  wire.intercept = async ({ request, isWrite, deliver }) =>
    (!isWrite && world.clock.now() < until && answers.get(request.url)?.()) || deliver();
}

function rival({ deliver }: Arrival, { scenario, world, wire, step }: FaultContext): Promise<Response> {
  wire.asRival(() => scenario.cdn.rival(world, step.path));
  return deliver();
}

const ERRORS: Fault[] = [
  { name: '429', strike: status(429) },
  { name: '500', strike: status(500) },
  { name: '500 after the effect', appliesTo: writes, strike: afterEffect(status(500)) },
  { name: 'time-out', strike: timeOut },
  { name: 'time-out after the effect', appliesTo: writes, strike: afterEffect(timeOut) },
];

const OUTAGES: Fault[] = [
  { name: 'outage', strike: outage, endings: ['finish', 'roll back'] },
  {
    name: 'outage after the effect',
    appliesTo: writes,
    strike: afterEffect(outage),
    endings: ['finish', 'roll back', 'abandon'],
  },
];

const STALE_READS: Fault[] = [
  {
    name: 'lost answer and stale reads',
    appliesTo: writes,
    strike(arrival, context) {
      lagReads(context);
      return afterEffect(status(500))(arrival, context);
    },
  },
  {
    name: 'stale reads',
    appliesTo: ({ followsWrite }) => followsWrite !== undefined,
    strikes: ({ isWrite, step }, { followsWrite }) => isWrite && step === followsWrite,
    strike({ deliver }, context) {
      lagReads(context);
      return deliver();
    },
  },
];

const OTHER_WRITERS: Fault[] = [
  { name: 'another writer', strikes: firstRequest, strike: rival, hasRival: true },
  {
    name: 'another writer after the last check',
    appliesTo: ({ activates }) => activates,
    strike: rival,
    hasRival: true,
    isRace: true,
  },
  {
    name: "someone's edit to the draft",
    appliesTo: ({ followsWrite }, { makesDraft }) => Boolean(makesDraft && followsWrite),
    strike({ deliver }, { scenario, world }) {
      scenario.cdn.editDraft(world);
      return deliver();
    },
    hasRival: true,
  },
];

export const FAULTS = {
  'other writers': OTHER_WRITERS,
  outages: OUTAGES,
  'stale reads': STALE_READS,
  'errors and time-outs': ERRORS,
};

/** Lets the fault strike once, and says afterwards whether it did. */
export function arm(fault: Fault, context: FaultContext): () => boolean {
  const { wire, step } = context;
  const strikes = fault.strikes ?? ((arrival) => arrival.step === step.id && arrival.isWrite === step.isWrite);
  let hasStruck = false;
  wire.intercept = (arrival) => {
    if (hasStruck || !strikes(arrival, step)) return arrival.deliver();
    hasStruck = true;
    wire.intercept = undefined;
    return fault.strike(arrival, context);
  };
  return () => hasStruck;
}

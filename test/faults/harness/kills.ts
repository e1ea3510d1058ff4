// Kills the real process in the middle of a repair, and has an operator pick up the pieces.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { listen } from '../../../mocks/listen.ts';
import { temporaryFolder } from '../../support/files.ts';
import { Child } from './child.ts';
import type { Ending } from './faults.ts';
import { Operator, type RepairApi } from './operator.ts';
import { judge, type Lesson } from './runs.ts';
import type { Scenario } from './scenario.ts';
import { Wire } from './wire.ts';

interface Kill {
  step: string;
  isWrite: boolean;
  /** The write has taken effect and is unanswered. Otherwise the request has only arrived. */
  isAfterEffect: boolean;
}

export interface KillRun {
  kills: Kill[];
  ending: Ending;
}

/** One repair is killed at each step in turn and finished. Another is killed as it goes live, and rolled back. */
export function killRunsOf({ steps }: Lesson): KillRun[] {
  const kills = steps.flatMap(({ id, isWrite }) =>
    (isWrite ? [false, true] : [false]).map((isAfterEffect) => ({ step: id, isWrite, isAfterEffect })),
  );
  const goesLive = steps.find(({ activates }) => activates) ?? steps[0];
  return [
    { kills, ending: 'finish' },
    { kills: [{ step: goesLive.id, isWrite: true, isAfterEffect: true }], ending: 'roll back' },
  ];
}

function apiAt(child: Child, request: object): RepairApi {
  return {
    prepare: () => child.call('/repairs', request),
    prepareUndo: (id) => child.call(`/repairs/${id}/undo`, {}),
    check: (id) => child.call(`/repairs/${id}/check`, {}),
    cancel: (id) => child.call(`/repairs/${id}/cancel`, {}),
    audit: async () => (await child.call('/audit')).entries.reverse(),
    async confirm({ id }, confirmation) {
      let repair = await child.call(`/repairs/${id}/confirm`, confirmation);
      while (repair.status === 'running') repair = await sleep(200).then(() => child.call(`/repairs/${id}`));
      return repair;
    },
  };
}

/** Answers with the invariants that the run breached. */
export async function playKills(scenario: Scenario, lesson: Lesson, { kills, ending }: KillRun): Promise<string[]> {
  const { cdn, offer } = scenario;
  const world = await scenario.createWorld();
  const wire = new Wire(cdn, world);
  const server = await listen((request) => {
    // The child keeps real time, and Akamai checks it in each signature.
    world.clock.advance(child.now() - world.clock.now());
    return wire.fetch(request);
  });
  onTestFinished(server.close);
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'terraform.tfstate'), world.states[0].text);
  const child = new Child(folder, cdn.environment(world, server.url));
  onTestFinished(() => child.kill());

  const start = cdn.served(world);
  const api = apiAt(child, { service: world.service, offer });
  const operator = new Operator(api, wire, () => cdn.served(world));
  const pending = [...kills];
  const auditsBeforeKills = [];
  wire.repairNow = async () => operator.current && child.call(`/repairs/${operator.current}`);
  let dying: Promise<void> | undefined;
  const kill = async ({ step, isAfterEffect }: Kill, deliver) => {
    if (isAfterEffect) await deliver();
    auditsBeforeKills.push(await api.audit());
    wire.isAttended = false;
    // A write that never arrived is looked for until minutes after it was sent. Those pass while the process is down.
    const { whenUnclear } = (await wire.repairNow()).plan.steps.find(({ id }) => id === step);
    await child.killAndRestart(isAfterEffect ? 0 : whenUnclear?.forMs);
    dying = undefined;
  };
  wire.intercept = async ({ step, isWrite, deliver }) => {
    if (step && pending[0]?.step === step && pending[0].isWrite === isWrite) dying ??= kill(pending.shift(), deliver);
    if (!dying) return deliver();
    await dying;
    throw new Error('Nobody is left to answer');
  };
  await operator.end(await operator.run(await api.prepare()), ending);

  const audit = await api.audit();
  const isKept = (earlier) => JSON.stringify(earlier) === JSON.stringify(audit.slice(0, earlier.length));
  return [
    ...pending.map(({ step }) => `never killed at ${step}`),
    ...(auditsBeforeKills.every(isKept) ? [] : ['audit entry lost in a kill']),
    ...(await judge({ scenario, world, wire, api, operator, start }, { ...lesson, ending })),
  ];
}

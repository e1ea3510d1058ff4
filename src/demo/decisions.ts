// What the demo's people did in Driftline, done with the same calls as a request from the page.
import type { Decision } from '../../mocks/demo/script.ts';
import type { ServiceRef } from '../core/diff/report.ts';
import { stepsDone } from '../core/repair/repair.ts';
import { DAY } from '../core/time/clock.ts';
import type { Engine } from '../engine/engine.ts';

export async function carryOut(engine: Engine, service: ServiceRef, decision: Decision, now: number): Promise<void> {
  const { by, reason } = decision;
  if (decision.kind === 'standby') return engine.holds.setStandby(service, { isStandby: true, reason }, by);
  if (decision.kind === 'repair') return repair(engine, service, decision.offer, decision);

  const { episodes } = await engine.views.service(service, { hours: 1 });
  for (const { id } of episodes.filter(({ endedAt }) => endedAt === undefined)) {
    if (decision.kind === 'hold')
      await engine.holds.place({ episode: id, reason, until: now + decision.days * DAY }, by);
    else await engine.holds.accept(id, reason, by);
  }
}

async function repair(engine: Engine, service: ServiceRef, offer: string, { by, reason }: Decision): Promise<void> {
  let repair = await engine.repairs.prepare({ service, offer }, by);
  const { id, fingerprint } = repair;
  while (repair.status === 'prepared' || repair.status === 'paused') {
    await engine.repairs.confirm(
      id,
      { fingerprint, reason, stepsDone: stepsDone(repair) },
      { name: by, role: 'operator' },
    );
    await engine.idle();
    repair = await engine.repairs.get(id);
  }
}

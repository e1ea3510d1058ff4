import { expect, test } from 'vitest';
import { AKAMAI } from '../faults/cdns/akamai.ts';
import { FRONT_DOOR } from '../faults/cdns/azure.ts';
import { FASTLY } from '../faults/cdns/fastly.ts';
import { stage } from '../faults/harness/runs.ts';

// A step that failed changed nothing, so no undo would look at it.
test.for([
  { scenario: FASTLY.restore, at: 'versionless-1' },
  { scenario: AKAMAI.good, at: 'activate-production' },
  { scenario: FRONT_DOOR.restore, at: 'write-1' },
])(
  'a write that loses its answer and is overwritten is not called failed: $scenario.cdn.name',
  async ({ scenario, at }) => {
    const { world, wire, api, operator } = await stage(scenario);
    wire.intercept = async ({ request, step, isWrite, deliver }) => {
      const answer = await deliver();
      if (!isWrite || step !== at) return answer;
      world.clock.advance(60_000);
      scenario.cdn.rival(world, new URL(request.url).pathname);
      return Response.json({}, { status: 500 });
    };
    const { journal } = await operator.run(await api.prepare());
    expect(journal.find(({ step }) => step === at).status).toMatch(/done|unclear/);
    expect(wire.writes.filter(({ step }) => step === at)).toHaveLength(1);
  },
);

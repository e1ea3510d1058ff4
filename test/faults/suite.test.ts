// The suite itself: it is as large as the docs say, and it does catch a product that is wrong.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NoAnswer } from '../../src/http/exchange.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { AKAMAI } from './cdns/akamai.ts';
import { FASTLY } from './cdns/fastly.ts';
import { KILLED, SCENARIOS } from './cdns/index.ts';
import { killRunsOf } from './harness/kills.ts';
import { holdTimers, learn, play, runsOf } from './harness/runs.ts';

test('the docs give the number of runs', { timeout: 240_000 }, async () => {
  const [runs, killRuns] = [[], []];
  for (const scenario of SCENARIOS) {
    const lesson = await learn(scenario);
    runs.push(...runsOf(scenario, lesson));
    if (KILLED.includes(scenario)) killRuns.push(...killRunsOf(lesson));
  }
  const docs = readFileSync(new URL('../../docs/repairs.md', import.meta.url), 'utf8');
  expect(docs.match(/(?<=\*\*)\d+ (runs|kills)[^*]*/g)).toEqual([
    `${runs.length} runs of ${SCENARIOS.length} repairs`,
    `${killRuns.flatMap(({ kills }) => kills).length} kills in ${killRuns.length} runs`,
  ]);
});

/** Engine options under which each provider's step runner has some of its methods replaced. */
function withRunner(replace) {
  const tampered = (provider) => (connectionContext) => {
    const account = provider.connect(connectionContext);
    const stepRunner = account.stepRunner.bind(account);
    account.stepRunner = (unmask) => {
      const real = stepRunner(unmask);
      return { send: (...all) => real.send(...all), probe: (intent) => real.probe(intent), ...replace(real) };
    };
    return account;
  };
  return () => ({ providers: PROVIDERS.map((provider) => ({ ...provider, connect: tampered(provider) })) });
}

const DONE = { result: 'done' };

const resendsBlindly = withRunner((real) => ({
  send: (...all) =>
    real.send(...all).catch((error) => (error instanceof NoAnswer ? real.send(...all) : Promise.reject(error))),
}));

const skipsReadBack = withRunner((real) => ({
  probe: async (intent) => (intent.op === 'read-back' ? DONE : real.probe(intent)),
}));

const assumesTheBest = withRunner(() => ({ probe: async () => DONE }));

function forgetsSteps({ store }) {
  const transaction = store.transaction.bind(store);
  store.transaction = (work) =>
    transaction((inner) => {
      const append = inner.audit.append.bind(inner.audit);
      inner.audit.append = async (entry) => entry.action !== 'step.started' && append(entry);
      return work(inner);
    });
  return {};
}

test.for([
  ['applied twice', resendsBlindly, FASTLY.membership, /clone/, '500 after the effect'],
  ['activated what was not planned', skipsReadBack, FASTLY.membership, /lock/, "someone's edit to the draft"],
  ['activated what was not planned', skipsReadBack, AKAMAI.rules, /activate-staging/, "someone's edit to the draft"],
  ['activated what was not planned', assumesTheBest, AKAMAI.rules, /write-rules/, '500'],
  ['success reported wrongly', assumesTheBest, FASTLY.activate, /activate/, 'time-out'],
  ['journal is wrong', assumesTheBest, FASTLY.rename, /rename/, '500'],
  ["overwrote someone's change", assumesTheBest, FASTLY.membership, /activate/, 'another writer after the last check'],
  ['audit entry lost', forgetsSteps, FASTLY.rename, /rename/, '429'],
])('a wrong product is caught: %s', async ([breach, tamper, scenario, step, fault]) => {
  holdTimers();
  const lesson = await learn(scenario);
  const run = runsOf(scenario, lesson).find((one) => step.test(one.step.id) && one.fault.name === fault);
  expect(await play(scenario, lesson, run, tamper)).toContainEqual(expect.stringContaining(breach));
});

// The long suites are dealt into samples. `npm test` runs one, and together they are the whole.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { ROOT } from './run.mjs';

export const SAMPLE_COUNT = 10;

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {number | undefined} The sample that DRIFTLINE_SAMPLE names, counted from 1.
 */
export function namedSample({ DRIFTLINE_SAMPLE: named }) {
  if (!named) return undefined;
  if (/^[1-9]\d*$/.test(named) && Number(named) <= SAMPLE_COUNT) return Number(named);
  throw new Error(`DRIFTLINE_SAMPLE must be a whole number from 1 to ${SAMPLE_COUNT}, and is "${named}".`);
}

/**
 * @param {string} hash
 * @returns {number}
 */
export function sampleOfCommit(hash) {
  return (Number.parseInt(hash, 16) % SAMPLE_COUNT) + 1;
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} [folder]
 * @returns {{ sample: number, why: string }}
 */
export function chooseSample(env, folder = ROOT) {
  const named = namedSample(env);
  if (named) return { sample: named, why: 'as DRIFTLINE_SAMPLE says' };
  const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { cwd: folder, encoding: 'utf8' });
  if (status !== 0) return { sample: randomInt(SAMPLE_COUNT) + 1, why: 'chosen at random, as there is no commit' };
  const commit = stdout.slice(0, 7);
  return { sample: sampleOfCommit(commit), why: `chosen by commit ${commit}` };
}

import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { chooseSample, SAMPLE_COUNT } from '../../scripts/lib/sample.mjs';
import { temporaryFolder } from '../support/files.ts';
import { sampleOf } from '../support/sample.ts';

const SAMPLES = Array.from({ length: SAMPLE_COUNT }, (_, index) => index + 1);

test.each([1, 7, 10, 372])('each of %i cases is in exactly one sample, and the samples are even', (length) => {
  const cases = Array.from({ length }, (_, index) => index);
  const samples = SAMPLES.map((sample) => sampleOf(cases, `${length} cases`, sample));
  expect(samples.flat().sort((a, b) => a - b)).toEqual(cases);
  expect(Math.max(...samples.map((one) => one.length))).toBe(Math.ceil(length / SAMPLE_COUNT));
});

test('the commit chooses the sample, unless a variable does', () => {
  const cwd = temporaryFolder();
  const date = '2026-01-01T00:00:00Z';
  const env = { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const git = (...args) => execFileSync('git', args, { cwd, env, stdio: 'pipe' });
  git('init');
  const chosen = new Set();
  for (let commit = 0; commit < 100 && chosen.size < SAMPLE_COUNT; commit++) {
    git('-c', 'user.name=Ana', '-c', 'user.email=ana@example.com', 'commit', '--allow-empty', '-m', 'Change');
    expect(chooseSample({}, cwd)).toEqual(chooseSample({}, cwd));
    chosen.add(chooseSample({}, cwd).sample);
  }
  expect(chosen).toEqual(new Set(SAMPLES));
  expect(chooseSample({ DRIFTLINE_SAMPLE: '7' }, cwd).sample).toBe(7);
});

test('there is a sample outside a checkout too', () => {
  expect(SAMPLES).toContain(chooseSample({}, temporaryFolder()).sample);
});

test.each(['0', '11', '1.5', 'all'])('DRIFTLINE_SAMPLE=%s is refused', (named) => {
  expect(() => chooseSample({ DRIFTLINE_SAMPLE: named })).toThrow('a whole number from 1 to 10');
});

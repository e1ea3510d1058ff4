import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { chooseSample, SAMPLE_COUNT, sampleOfCommit } from '../../scripts/lib/sample.mjs';
import { temporaryFolder } from '../support/files.ts';
import { sampleOf } from '../support/sample.ts';

const SAMPLES = Array.from({ length: SAMPLE_COUNT }, (_, index) => index + 1);

test.each([1, 7, 10, 372])('each of %i cases is in exactly one sample, and the samples are even', (length) => {
  const cases = Array.from({ length }, (_, index) => index);
  const samples = SAMPLES.map((sample) => sampleOf(cases, `${length} cases`, sample));
  expect(samples.flat().sort((a, b) => a - b)).toEqual(cases);
  expect(Math.max(...samples.map((one) => one.length))).toBe(Math.ceil(length / SAMPLE_COUNT));
});

test('commits reach every sample', () => {
  const hashes = Array.from({ length: 16 }, (_, digit) => `e03559${digit.toString(16)}`);
  expect(new Set(hashes.map(sampleOfCommit))).toEqual(new Set(SAMPLES));
});

test('the commit chooses the sample, unless a variable does', () => {
  const cwd = temporaryFolder();
  const git = (...args) => String(execFileSync('git', args, { cwd, env: { PATH: process.env.PATH }, stdio: 'pipe' }));
  git('init');
  git('-c', 'user.name=Ana', '-c', 'user.email=ana@example.com', 'commit', '--allow-empty', '-m', 'Begin');
  const hash = git('rev-parse', 'HEAD').slice(0, 7);

  expect(chooseSample({}, cwd)).toEqual({ sample: sampleOfCommit(hash), why: `chosen by commit ${hash}` });
  expect(chooseSample({ DRIFTLINE_SAMPLE: '7' }, cwd).sample).toBe(7);
});

test('there is a sample outside a checkout too', () => {
  expect(SAMPLES).toContain(chooseSample({}, temporaryFolder()).sample);
});

test.each(['0', '11', '1.5', 'all'])('DRIFTLINE_SAMPLE=%s is refused', (named) => {
  expect(() => chooseSample({ DRIFTLINE_SAMPLE: named })).toThrow('a whole number from 1 to 10');
});

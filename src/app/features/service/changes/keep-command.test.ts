import { expect, test } from 'vitest';
import { subjectOf } from '../../../../core/diff/keys.ts';
import { keepCommand } from './keep-command.ts';

const weight = { path: ['backend', "Dana's", 'weight'] };
const ttl = { path: ['default_ttl'] };
const report = { name: 'shop; eu', resources: [{ key: 'own', differences: [weight], absorbed: [ttl] }] };
const commandFor = (...kept) =>
  keepCommand(
    report,
    kept.map((one) => subjectOf('own', one)),
  );

test('it names no path when every difference is kept', () => {
  expect(commandFor(weight, ttl)).toBe("driftline keep 'shop; eu'");
  expect(keepCommand(report, undefined)).toBe("driftline keep 'shop; eu'");
});

test('it names the paths of a part, quoted for a shell', () => {
  expect(commandFor(weight)).toBe(`driftline keep 'shop; eu' --path 'backend > Dana'\\''s > weight'`);
});

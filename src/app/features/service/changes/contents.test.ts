import { expect, test } from 'vitest';
import { openChangesOf } from '../../../../core/change/open-changes.ts';
import { openProblemsOf } from '../../../../core/change/problems.ts';
import { reportOn } from '../../../../core/diff/new-report.ts';
import { contentsOf } from './contents.ts';

const resource = (key, severity, findings = []) =>
  reportOn({ key, id: key }, { differences: [{ path: ['ttl'], kind: 'changed', severity }], findings });
const finding = (severity) => ({ rule: severity, title: severity, severity, path: [] });

test('a card starts with its worst problem', () => {
  const resources = [resource('mild', 'medium', [finding('low'), finding('high')]), resource('bad', 'high')];
  const report = { id: 'mild', resources };
  const open = new Map(openProblemsOf(report).map((one) => [one.subject, one]));

  expect(contentsOf(openChangesOf(report).changes[0], report, open)).toMatchObject({
    aboveDiff: [{ severity: 'high' }],
    resources: [{ key: 'bad' }, { key: 'mild' }],
    belowDiff: [{ severity: 'low' }],
  });
});

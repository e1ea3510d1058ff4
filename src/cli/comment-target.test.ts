import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commentTarget } from './comment-target.ts';

const TOKENS = { GITHUB_TOKEN: 'hub', GITLAB_TOKEN: 'lab', GITEA_TOKEN: 'tea' };
const ACTIONS = { GITHUB_SERVER_URL: 'https://git.example', GITHUB_REPOSITORY: 'acme/edge', ...TOKENS };
const url = 'https://git.example/acme/edge';

test.for([
  [{ ...ACTIONS, GITHUB_REF: 'refs/pull/7/merge' }, 'github', 'hub'],
  [{ ...ACTIONS, GITHUB_REF: 'refs/pull/7/head', GITEA_ACTIONS: 'true' }, 'gitea', 'tea'],
  [{ ...TOKENS, CI_MERGE_REQUEST_PROJECT_URL: url, CI_MERGE_REQUEST_IID: '7' }, 'gitlab', 'lab'],
  [{ ...ACTIONS, GITHUB_REF: 'refs/pull/7/merge', DRIFTLINE_COMMENT_TOKEN: 'own' }, 'github', 'own'],
] as const)("finds a pipeline's request, and only its host's token: %#", ([environment, host, token]) => {
  expect(commentTarget({}, environment)).toEqual({ host, url, number: 7, token, name: 'review' });
});

test.for([
  ['pull/7/files', 'github'],
  ['-/merge_requests/7#note_1', 'gitlab'],
  ['pulls/7', 'gitea'],
])('tells the host from %s', ([page, host]) => {
  expect(commentTarget({ commentOn: `${url}/${page}` }, TOKENS)).toMatchObject({ host, url, number: 7 });
});

test('takes the number from the event where the ref has none, but not that of an issue', () => {
  const folder = mkdtempSync(join(tmpdir(), 'driftline-event-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const numberIn = (event: object) => {
    const path = join(folder, 'event.json');
    writeFileSync(path, JSON.stringify(event));
    return commentTarget({}, { ...ACTIONS, GITHUB_REF: 'refs/heads/main', GITHUB_EVENT_PATH: path }).number;
  };
  expect(numberIn({ pull_request: { number: 7 } })).toBe(7);
  expect(numberIn({ issue: { number: 8, pull_request: { url } } })).toBe(8);
  expect(() => numberIn({ issue: { number: 9 } })).toThrow('This is no pull request');
});

test('says what is missing', () => {
  expect(() => commentTarget({}, TOKENS)).toThrow('--comment-on');
  expect(() => commentTarget({ commentOn: url }, TOKENS)).toThrow("a pull request's address");
  expect(() => commentTarget({ commentOn: `${url}/pulls/7` }, { GITHUB_TOKEN: 'hub' })).toThrow('or GITEA_TOKEN');
});

test("a pipeline's token goes to no other server than the pipeline's", () => {
  const elsewhere = { commentOn: 'https://other.example/acme/edge/pull/7' };
  expect(() => commentTarget(elsewhere, ACTIONS)).toThrow('Set DRIFTLINE_COMMENT_TOKEN.');
  expect(commentTarget(elsewhere, { ...ACTIONS, DRIFTLINE_COMMENT_TOKEN: 'own' }).token).toBe('own');
  expect(commentTarget({ commentOn: `${url}/pull/7` }, ACTIONS).token).toBe('hub');
  expect(commentTarget({ commentOn: 'https://other.example/acme/edge/-/merge_requests/7' }, ACTIONS).token).toBe('lab');
});

import { expect, test } from 'vitest';
import { isPullRequest } from './pull-request.ts';

test.for([
  [{ GITHUB_EVENT_NAME: 'pull_request_target' }, true],
  [{ CI_MERGE_REQUEST_IID: '7' }, true],
  [{ GITHUB_EVENT_NAME: 'schedule' }, false],
  [{ BUILDKITE_PULL_REQUEST: 'false' }, false],
  [{}, false],
])('%j', ([environment, expected]) => {
  expect(isPullRequest(environment)).toBe(expected);
});

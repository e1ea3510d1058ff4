import type { Environment } from '../providers/provider.ts';

/** Set only for a pull request by GitLab, Azure Pipelines, Bitbucket, Jenkins, CircleCI and Buildkite. */
const VARIABLES = [
  'CI_MERGE_REQUEST_IID',
  'SYSTEM_PULLREQUEST_PULLREQUESTID',
  'BITBUCKET_PR_ID',
  'CHANGE_ID',
  'CIRCLE_PULL_REQUEST',
  'BUILDKITE_PULL_REQUEST',
];

/** Whether this runs in a pipeline for code that is not merged yet. */
export function isPullRequest(environment: Environment): boolean {
  if (/^(pull_request|merge_group)/.test(environment.GITHUB_EVENT_NAME ?? '')) return true;
  return VARIABLES.some((name) => environment[name] && environment[name] !== 'false');
}

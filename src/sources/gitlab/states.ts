import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { allPages, type Page } from '../../http/paging.ts';
import type { Client } from '../hosted/client.ts';
import { Instant } from '../hosted/instant.ts';

const QUERY = `query ($path: ID!, $after: String) {
  project(fullPath: $path) {
    terraformStates(first: 100, after: $after) {
      nodes { id name lockedAt lockedByUser { username } latestVersion { serial updatedAt } }
      pageInfo { hasNextPage endCursor }
    }
  }
}`;

const GitlabState = z.object({
  id: z.string(),
  name: z.string(),
  lockedAt: z.string().nullable(),
  lockedByUser: z.object({ username: z.string() }).nullish(),
  latestVersion: z.object({ serial: z.number(), updatedAt: Instant }).nullable(),
});
export type GitlabState = z.infer<typeof GitlabState>;

const States = z.object({
  nodes: z.array(GitlabState),
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
});

const Result = z.union([
  z.object({ errors: z.array(z.unknown()).min(1) }),
  z.object({ data: z.object({ project: z.object({ terraformStates: States.nullable() }).nullable() }) }),
]);

const Project = z.object({ path_with_namespace: z.string() });

export const CHECK_ACCESS = 'Check project, and that the token has the read_api scope and at least the Developer role.';

export async function listStates(client: Client, project: string): Promise<GitlabState[]> {
  // A full path always holds a slash, and the query takes nothing else.
  const path = /^\d+$/.test(project)
    ? (await client.get(`/api/v4/projects/${project}`, Project)).path_with_namespace
    : project;
  const page = async (after?: string): Promise<Page<GitlabState, string>> => {
    const result = await client.ask('/api/graphql', Result, { query: QUERY, variables: { path, after } });
    if ('errors' in result) throw new Failure(`GitLab could not list the project's states. ${CHECK_ACCESS}`);
    const states = result.data.project?.terraformStates;
    if (!states) throw new Failure(`GitLab has no such project, or hides its states from this token. ${CHECK_ACCESS}`);
    return { items: states.nodes, next: states.pageInfo.hasNextPage ? states.pageInfo.endCursor : undefined };
  };
  return allPages({ label: client.label, what: 'list the states', page });
}

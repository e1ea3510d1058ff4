// Each of Driftline's commits lists all that it has changed on its branch. That tells its work from a reviewer's,
// even in a commit that was amended or rebased, and needs no memory.
import type { Calls } from './host.ts';

const TRAILER = /^Driftline-Edit: ([0-9a-f]+) (.+?)\r?$/gm;

/** The id of the edit to each path. */
export type Edits = ReadonlyMap<string, string>;

export interface BranchHistory {
  /** The latest commit of the base that the branch has. */
  fork: string;
  /** As Driftline last left them. */
  edits: Edits;
}

export function commitMessage(title: string, edits: Edits): string {
  return `${title}\n\n${[...edits].map(([path, id]) => `Driftline-Edit: ${id} ${path}\n`).join('')}`;
}

export async function historyOf(calls: Calls, base: string, tip: string): Promise<BranchHistory> {
  const commits = new Map((await calls.commitsBetween(base, tip)).map((commit) => [commit.id, commit]));
  let fork: string | undefined;
  let edits: Edits | undefined;
  // Newest first. The set grows while it is walked.
  const ids = new Set([tip]);
  for (const id of ids) {
    const commit = commits.get(id);
    if (!commit) fork ??= id;
    const listed = [...(commit?.message.matchAll(TRAILER) ?? [])];
    if (listed.length > 0) edits ??= new Map(listed.map(([, edit = '', path = '']) => [path, edit]));
    for (const parent of commit?.parents ?? []) ids.add(parent);
  }
  return { fork: fork ?? base, edits: edits ?? new Map() };
}

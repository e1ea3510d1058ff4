import type { RequestPreview } from '../../../api/pull-requests.ts';
import type { FileChange } from '../../../core/code/code.ts';
import type { FollowedRequest } from '../../../core/code/request.ts';
import type { Fact } from '../../../core/repair/repair.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Repository } from '../../../repositories/repository.ts';
import { Refusal } from '../../refusal.ts';

const LONGEST_NAME_IN_BRANCH = 40;

export const NO_CODE_TO_IMPORT_INTO = 'No source names Terraform code for a state that could hold it.';

export type Asker = Pick<FollowedRequest, 'askedBy' | 'reason'>;

/** A request as it would be sent now. Its `files` are unmasked, so it never leaves the engine. */
export interface Draft
  extends Pick<FollowedRequest, 'kind' | 'service' | 'state' | 'branch' | 'title' | 'kept'>,
    Pick<RequestPreview, 'notes' | 'basis' | 'updates' | 'states'> {
  repository: Repository;
  revision: string;
  files: FileChange[];
  diffs: RequestPreview['files'];
  describe(asker?: Asker): string;
}

/** There is nothing to send. A preview shows it as its blocker. */
export class NoDraft extends Refusal {
  readonly states?: string[];

  constructor(message: string, states?: string[]) {
    super('conflict', message);
    this.states = states;
  }
}

/** Always the same for one service and state, so that asking again finds the request, even without the store. */
export function branchFor(kind: Draft['kind'], name: string, ...identity: string[]): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const slug = words.join('-').slice(0, LONGEST_NAME_IN_BRANCH).replace(/-$/, '');
  return `driftline/${[kind, slug, contentHash(identity).slice(0, 8)].filter(Boolean).join('-')}`;
}

/** Keyed, since what it stands for may hold a secret. */
export function digestOf(text: string, mask: Mask): string {
  return contentHash(mask(text));
}

/** A commit to other files moves none of them, so a busy repository does not refuse every confirmation. */
export function factsOfFiles(files: readonly FileChange[], mask: Mask): Fact[] {
  return files.flatMap(({ path, before, after }) => [
    { label: `File ${path}`, value: before === undefined ? 'new' : digestOf(before, mask).slice(0, 12) },
    { label: `Patch to ${path}`, value: digestOf(after, mask).slice(0, 12) },
  ]);
}

export function whyNoHost(repository: Repository): string {
  return `Driftline may not open requests in ${repository.name}. That takes a repository on GitHub, GitLab or Gitea, and \`pull_request_token\` under the source's \`code\`.`;
}

// Opening and updating a request, on any host. Commits are only ever added, and every attempt starts by looking at
// what is there, so it is safe to try again.
import PQueue from 'p-queue';
import type { FileChange } from '../../core/code/code.ts';
import { unique } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import { quoted } from '../../core/text/words.ts';
import { ifAbsent, Refusal } from '../../http/refusal.ts';
import type { Proposal, PullRequest, PullRequests } from '../repository.ts';
import { commitMessage, type Edits, historyOf } from './branch-history.ts';
import { carriedOver, editId } from './edits.ts';
import type { Calls, FileWrite, Host, HostedRequest, Wording } from './host.ts';
import { onceMoreIfUnsure } from './refusals.ts';
import { safeMarkdown, safeTitle } from './text.ts';
import { type HostedTree, headOfBase, type Objects, treeAt } from './trees.ts';

const MOST_NAMES = 20;
const SUFFIX = /^(--[0-9a-f]{7}(-\d+)?)?$/;
const DRAFT = /^(draft:|wip:|\[draft\]|\[wip\]|\(draft\))\s*/i;

interface Change extends Wording {
  branch: string;
  files: readonly FileChange[];
  edits: Edits;
}

export class HostedRequests implements PullRequests {
  readonly noun: string;
  readonly #host: Host;
  readonly #calls: Calls;
  readonly #objects: Objects;
  readonly #base: string;
  readonly #line = new PQueue({ concurrency: 1 });

  constructor(host: Host, calls: Calls, objects: Objects, base: string) {
    this.noun = host.noun;
    this.#host = host;
    this.#calls = calls;
    this.#objects = objects;
    this.#base = base;
  }

  async get(number: number): Promise<PullRequest> {
    return outline(await this.#calls.request(number));
  }

  async find(branch: string): Promise<PullRequest | undefined> {
    const request = (await this.#openFrom(branch)).find(({ base }) => base === this.#base);
    return request && outline(request);
  }

  async propose({ branch, title, description, ...proposal }: Proposal): Promise<PullRequest> {
    if (branch.replace(/^(refs\/)?heads\//, '') === this.#base)
      throw new Failure(`Driftline never commits to the base branch, ${quoted(this.#base)}.`);
    const files = proposal.files.filter(({ before, after }) => before !== after);
    if (files.length === 0) throw new Failure(`No file would change, so there is no ${this.noun} to open.`);
    const change = {
      branch,
      files,
      edits: new Map(files.map(({ path, before, after }) => [path, editId(before, after)])),
      title: safeTitle(title),
      description: safeMarkdown(description, this.#host.longestText),
    };
    return outline(await this.#line.add(() => onceMoreIfUnsure(() => this.#attempt(change))));
  }

  async #attempt(change: Change): Promise<HostedRequest> {
    const base = this.#treeAt(await headOfBase(this.#calls, this.#base));
    for (const { path, before } of change.files)
      if ((await base.read(path)) !== before)
        throw new Failure(
          `${quoted(path)} has changed on ${quoted(this.#base)} since the patch was made. Look at the new patch, and ask again.`,
        );
    const open = await this.#openFrom(change.branch);
    const request = open.find(({ base }) => base === this.#base);
    const taken = [this.#base, ...open.map(({ branch }) => branch)];
    return request ? this.#update(request, change, base) : this.#open(change, base, taken);
  }

  async #openFrom(name: string): Promise<HostedRequest[]> {
    return (await this.#calls.openRequests()).filter(
      ({ branch, isFromFork }) =>
        !isFromFork && branch !== this.#base && branch.startsWith(name) && SUFFIX.test(branch.slice(name.length)),
    );
  }

  /** A branch that an earlier request left behind stays as it is, and another name is taken. */
  async #open(change: Change, base: HostedTree, taken: readonly string[]): Promise<HostedRequest> {
    const parent = base.revision;
    const message = commitMessage(change.title, change.edits);
    for (const branch of namesFor(change.branch, parent).filter((name) => !taken.includes(name))) {
      const tip = await this.#calls.headOf(branch).catch(ifAbsent);
      if (tip === undefined || tip === parent) {
        const files = await Promise.all(change.files.map(({ path, after }) => writeTo(base, path, after)));
        await this.#calls.commit({ branch, isFirst: tip === undefined, parent, message, files });
      } else if (!(await this.#holdsJust(change, parent, tip))) continue;
      return this.#calls.open(branch, this.#base, change);
    }
    throw new Failure(`Too many old branches start with ${quoted(change.branch)}. Delete them, and ask again.`);
  }

  /** As after an attempt that got as far as the commit. */
  async #holdsJust({ files, edits }: Change, parent: string, tip: string): Promise<boolean> {
    const [commit, ...others] = await this.#calls.commitsBetween(parent, tip);
    if (!commit || others.length > 0 || commit.parents.join() !== parent) return false;
    const texts = await Promise.all(files.map(({ path }) => this.#treeAt(tip).read(path)));
    return (
      commit.message.trim().endsWith(commitMessage('', edits).trimEnd()) &&
      files.every(({ after }, index) => after === texts[index])
    );
  }

  async #update(request: HostedRequest, change: Change, base: HostedTree): Promise<HostedRequest> {
    const { branch, number } = request;
    const parent = await this.#calls.headOf(branch).catch(ifAbsent);
    if (!parent) throw this.#stuck(request, 'its branch is gone');
    const files = await this.#writesFor(request, change, base, this.#treeAt(parent));
    const message = commitMessage(change.title, change.edits);
    if (files.length > 0) await this.#calls.commit({ branch, isFirst: false, parent, message, files });
    const title = (DRAFT.exec(request.title)?.[0] ?? '') + change.title;
    const updated = await this.#calls.reword(number, { title, description: change.description });
    if (updated.status === 'open') return updated;
    throw new Refusal(`The ${this.noun} was ${updated.status} meanwhile. Ask again.`, 409);
  }

  /** What makes the branch differ from where it left the base by `change`, and by the reviewers' own work. */
  async #writesFor(request: HostedRequest, change: Change, base: HostedTree, tip: HostedTree): Promise<FileWrite[]> {
    const { fork, edits } = await historyOf(this.#calls, base.revision, tip.revision);
    const writes: FileWrite[] = [];
    for (const path of unique([...change.edits.keys(), ...edits.keys()])) {
      const [original, current] = await Promise.all([this.#treeAt(fork).read(path), tip.read(path)]);
      const file = change.files.find((one) => one.path === path);
      const wanted = file ? onto(original, file) : original;
      if (file && wanted === undefined)
        throw this.#stuck(request, `${quoted(this.#base)} has changed the same lines of ${quoted(path)}`);
      if (wanted === current) continue;
      if (editId(original, current) === (edits.get(path) ?? editId('', '')))
        writes.push(await writeTo(tip, path, wanted));
      else if (edits.get(path) !== change.edits.get(path))
        throw this.#stuck(request, `someone else has changed ${quoted(path)} on its branch`);
    }
    return writes;
  }

  #stuck({ number }: HostedRequest, why: string): Failure {
    return new Failure(
      `The open ${this.noun}, number ${number}, was left as it is, because ${why}. Merge or close it, and ask again.`,
    );
  }

  #treeAt(revision: string): HostedTree {
    return treeAt(this.#calls, this.#objects, revision);
  }
}

function namesFor(branch: string, parent: string): string[] {
  const second = `${branch}--${parent.slice(0, 7)}`;
  return [branch, second, ...Array.from({ length: MOST_NAMES - 2 }, (_, index) => `${second}-${index + 2}`)];
}

/** The file's new text on a branch that left the base when the file was `original`. Undefined on a conflict. */
function onto(original: string | undefined, { before, after }: FileChange): string | undefined {
  if (original === before) return after;
  return original === undefined || before === undefined ? undefined : carriedOver(before, after, original);
}

async function writeTo(tree: HostedTree, path: string, text: string | undefined): Promise<FileWrite> {
  return { path, text, old: await tree.entryOf(path) };
}

function outline({ number, url, status }: HostedRequest): PullRequest {
  return { number, url, status };
}

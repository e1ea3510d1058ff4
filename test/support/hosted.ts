// What holds at every host, written once for the simulators and for a real Gitea.
import { expect, test } from 'vitest';
import type { Transport } from '../../src/http/gateway.ts';
import type { HostName } from '../../src/repositories/hosted/address.ts';
import { keepComment } from '../../src/repositories/hosted/comment.ts';
import { type HostedSettings, hostedRepository } from '../../src/repositories/hosted/hosted-repository.ts';
import type { PullRequest, Repository } from '../../src/repositories/repository.ts';

export type Files = Record<string, string | { content: string | Uint8Array; mode?: string }>;
type Soon<T> = T | Promise<T>;

/** A private repository whose base is `main`, and a person who works on it. */
export interface HostWorld {
  host: HostName;
  url: string;
  tokens: { read: string; write: string; comment: string };
  transport: Transport;
  commit(branch: string, files: Files): Soon<unknown>;
  file(branch: string, path: string): Soon<{ text?: string; mode?: string }>;
  /** The number of commits that a branch has beyond the base. */
  ahead(branch: string): Soon<number>;
  /** Oldest first. */
  pulls(): Soon<{ branch: string; title: string; description: string }[]>;
  merge(number: number, options?: { squash?: boolean }): Soon<unknown>;
  /** Merges the base into the request's branch. */
  catchUp(number: number): Soon<unknown>;
  close(number: number): Soon<unknown>;
  protect(prefix: string): Soon<unknown>;
  comment(number: number, body: string): Soon<unknown>;
  comments(number: number): Soon<string[]>;
}

export const BRANCH = 'driftline/shop';
export const VARS = 'prod/terraform.tfvars';
const VCL = 'prod/vcl/main (eu).vcl';
const WINDOWS = '\ufeff# Größe 🚀\r\nttl = 1\r\nlast = true';

export const FILES = {
  [VARS]: 'east = 99\n\n# Spare\n\nwest = 1\n\n# Cache\n\nttl = 60\n',
  [VCL]: 'sub vcl_recv {}\n',
  'prod/windows.tf': { content: WINDOWS, mode: '100755' },
  'prod/linked.tf': { content: '../secret', mode: '120000' },
  'prod/latin.tf': { content: new Uint8Array([0x23, 0xe9]) },
  'prod/empty.tf': '',
  vendor: { content: 'a commit', mode: '160000' },
} satisfies Files;

export function repositoryIn({ host, url, tokens, transport }: HostWorld, more?: Partial<HostedSettings>): Repository {
  return hostedRepository(
    { host, url, branch: 'main', token: () => tokens.read, requestToken: () => tokens.write, ...more },
    transport,
  );
}

/** By path: the text to replace, and what replaces it. */
type Edits = Record<string, [string, string]>;
export const WEIGHT: Edits = { [VARS]: ['99', '9'] };

/** Makes the patch now, and gives the way to ask for it. */
export async function prepare(repository: Repository, edits = WEIGHT, more = {}): Promise<() => Promise<PullRequest>> {
  const tree = await repository.tree();
  const files = await Promise.all(
    Object.entries(edits).map(async ([path, [from, to]]) => {
      const before = await tree.read(path);
      return { path, before, after: (before ?? '').replace(from, to) };
    }),
  );
  const proposal = { branch: BRANCH, base: tree.revision, files, title: 'Keep it', description: 'Why', ...more };
  return () => repository.requests?.propose(proposal) ?? Promise.reject(new Error('It has no requests.'));
}

export async function ask(repository: Repository, edits = WEIGHT, more = {}): Promise<PullRequest> {
  return (await prepare(repository, edits, more))();
}

export function say(world: HostWorld, text: string, more = {}): Promise<void> {
  const { host, url, tokens, transport } = world;
  return keepComment({ host, url, number: 1, token: tokens.comment, name: 'review', ...more }, text, transport);
}

/** Passes on every request, and loses the answer to the write with that index. */
function losingAnswer(world: HostWorld, index: number): HostWorld & { hasLost(): boolean } {
  let writes = 0;
  const fetch = async (request: Request): Promise<Response> => {
    const response = await world.transport.fetch(request);
    if (request.method !== 'GET' && writes++ === index) throw new TypeError('fetch failed');
    return response;
  };
  return { ...world, transport: { ...world.transport, fetch }, hasLost: () => writes > index };
}

export function hostSuite(create: (files: Files) => Soon<HostWorld>): void {
  async function start() {
    const world = await create(FILES);
    const text = async (branch: string, path = VARS) => (await world.file(branch, path)).text;
    const edit = async (branch: string, from: string, to: string) =>
      world.commit(branch, { [VARS]: (await text(branch))?.replace(from, to) ?? '' });
    return { world, repository: repositoryIn(world), text, edit };
  }

  test('reads files as they are, and follows nothing that leads elsewhere', async () => {
    const tree = await (await start()).repository.tree();
    expect((await tree.list('prod')).sort()).toEqual([
      'empty.tf',
      'latin.tf',
      'linked.tf',
      'terraform.tfvars',
      'windows.tf',
    ]);
    expect(await tree.list('nowhere/deeper')).toEqual([]);
    expect(await tree.read(VCL)).toBe(FILES[VCL]);
    expect(await tree.read('./prod/vcl/../windows.tf')).toBe(WINDOWS);
    expect(await tree.read('prod/empty.tf')).toBe('');
    expect(await tree.read('prod/none.tf')).toBeUndefined();
    expect(await tree.read('prod/vcl')).toBeUndefined();
    await expect(tree.read('prod/linked.tf')).rejects.toThrow('symbolic link');
    await expect(tree.read('prod/latin.tf')).rejects.toThrow('not UTF-8');
    await expect(tree.list('vendor/module')).rejects.toThrow('submodule');
    await expect(tree.read('../other/main.tf')).rejects.toThrow('outside');
  });

  test('a quiet poll is one call, and a commit costs only what it changed', async () => {
    const { world, edit } = await start();
    let calls = 0;
    const fetch = (request: Request) => world.transport.fetch(request).finally(() => calls++);
    const repository = repositoryIn({ ...world, transport: { ...world.transport, fetch } });
    const poll = async () => {
      calls = 0;
      const tree = await repository.tree();
      return { texts: [await tree.read(VARS), await tree.read(VCL)], calls };
    };
    await poll();
    expect((await poll()).calls).toBe(1);
    await edit('main', '60', '61');
    // The head, two folders and the file.
    expect(await poll()).toEqual({ texts: [FILES[VARS].replace('60', '61'), FILES[VCL]], calls: 4 });
  });

  test('names a missing branch, a missing repository and a refused token', async () => {
    const { world } = await start();
    const read = (more: Partial<HostedSettings>) => repositoryIn(world, more).tree();
    await expect(read({ branch: 'release/1' })).rejects.toThrow(/no branch .release\/1.\. Its default branch is .main/);
    await expect(read({ url: `${world.url}-not` })).rejects.toThrow(/show the repository.*not there, or is hidden/);
    await expect(read({ token: undefined })).rejects.toThrow('A private repository needs a token');
    await expect(read({ token: () => 'expired' })).rejects.toThrow('did not accept the token');
  });

  test('opens a request with one commit that keeps bytes and modes, and follows it to its merge', async () => {
    const { world, repository, text } = await start();
    const edits: Edits = { 'prod/windows.tf': ['ttl = 1', 'ttl = 2'], 'prod/new/imports.tf': ['', 'import {}\n'] };
    const request = await ask(repository, edits);
    expect(request).toEqual({ number: 1, status: 'open', url: expect.stringMatching(`^${world.url}/.*/1$`) });
    expect(await world.pulls()).toMatchObject([{ branch: BRANCH, title: 'Keep it', description: 'Why' }]);
    expect(await world.ahead(BRANCH)).toBe(1);
    expect(await text('main', 'prod/windows.tf')).toBe(WINDOWS);
    await world.merge(1);
    expect(await repository.requests?.get(1)).toEqual({ ...request, status: 'merged' });
    expect(await world.file('main', 'prod/windows.tf')).toEqual({ text: WINDOWS.replace('1', '2'), mode: '100755' });
    expect(await world.file('main', 'prod/new/imports.tf')).toEqual({ text: 'import {}\n', mode: '100644' });
  });

  test('asking again updates the request, and takes back what is no longer asked for', async () => {
    const { world, repository, text } = await start();
    const first: Edits = { ...WEIGHT, [VCL]: ['{}', '{ }'], 'prod/imports.tf': ['', 'import {}\n'] };
    await Promise.all([ask(repository, first), ask(repository, first)]);
    expect(await world.ahead(BRANCH)).toBe(1);
    await ask(repositoryIn(world), { [VARS]: ['99', '5'] }, { title: 'Keep five', description: 'Now five' });
    expect(await world.pulls()).toMatchObject([{ title: 'Keep five', description: 'Now five' }]);
    expect(await text(BRANCH)).toBe(FILES[VARS].replace('99', '5'));
    expect(await text(BRANCH, VCL)).toBe(FILES[VCL]);
    expect(await text(BRANCH, 'prod/imports.tf')).toBeUndefined();
  });

  test("a reviewer's commits are never written over", async () => {
    const { world, repository, text, edit } = await start();
    await ask(repository);
    await world.commit(BRANCH, { 'NOTES.md': 'Checked\n' });
    await ask(repository, { [VARS]: ['99', '5'] });
    expect(await text(BRANCH, 'NOTES.md')).toBe('Checked\n');
    await edit(BRANCH, '5', '5 # for the sale');
    await ask(repository, { [VARS]: ['99', '5'], [VCL]: ['{}', '{ }'] });
    await expect(ask(repository, { [VARS]: ['99', '7'] })).rejects.toThrow(/number 1.*someone else has changed/);
    expect(await text(BRANCH)).toContain('east = 5 # for the sale');
    expect(await text(BRANCH, VCL)).toContain('{ }');
    expect(await world.pulls()).toHaveLength(1);
  });

  test('nor is one that arrives just before the update', async () => {
    const { world, repository, text, edit } = await start();
    await ask(repository);
    let push: Promise<unknown> | undefined;
    const fetch = async (request: Request) => {
      if (request.method !== 'GET') push ??= edit(BRANCH, 'ttl = 60', 'ttl = 30');
      await push;
      return world.transport.fetch(request);
    };
    const raced = repositoryIn({ ...world, transport: { ...world.transport, fetch } });
    await expect(ask(raced, { [VARS]: ['99', '5'] })).rejects.toThrow('someone else has changed');
    expect(await text(BRANCH)).toContain('ttl = 30');
  });

  test('a base that moved is refused only where it changed a patched file', async () => {
    const { world, repository, edit } = await start();
    const [stale, fresh] = [await prepare(repository), await prepare(repository, { [VCL]: ['{}', '{ }'] })];
    await edit('main', '60', '61');
    await expect(stale()).rejects.toThrow(/terraform.tfvars. has changed on .main. since the patch was made/);
    expect(await world.pulls()).toEqual([]);
    expect(await fresh()).toMatchObject({ number: 1 });
  });

  test('an update carries no change of the base, and says when the two conflict', async () => {
    const { world, repository, text, edit } = await start();
    await ask(repository);
    await edit('main', '60', '61');
    await ask(repository, { [VARS]: ['99', '5'] });
    expect(await text(BRANCH)).toBe(FILES[VARS].replace('99', '5'));
    await world.catchUp(1);
    await ask(repository, { [VARS]: ['99', '7'] });
    expect(await text(BRANCH)).toBe(FILES[VARS].replace('99', '7').replace('60', '61'));
    await edit('main', '99', '98');
    await expect(ask(repository, { [VARS]: ['98', '7'] })).rejects.toThrow('has changed the same lines');
  });

  test('a closed or merged request, and its branch, are not in the way', async () => {
    const { world, repository, text } = await start();
    await ask(repository);
    await world.close(1);
    expect(await repository.requests?.get(1)).toMatchObject({ status: 'closed' });
    expect(await ask(repository)).toMatchObject({ number: 2, status: 'open' });
    await world.commit(BRANCH, { 'NOTES.md': 'Mine\n' });
    await world.close(2);
    expect(await ask(repository, { [VARS]: ['99', '5'] })).toMatchObject({ number: 3 });
    expect(await ask(repository, { [VARS]: ['99', '7'] })).toMatchObject({ number: 3 });
    await world.merge(3, { squash: true });
    expect(await ask(repository, { [VARS]: ['7', '8'] })).toMatchObject({ number: 4 });
    await world.merge(4);
    expect(await text('main')).toBe(FILES[VARS].replace('99', '8'));
    expect([await text('main', 'NOTES.md'), await text(BRANCH, 'NOTES.md')]).toEqual([undefined, 'Mine\n']);
  });

  test('never commits to the base, and names a read-only token and a protected branch', async () => {
    const { world, repository, text } = await start();
    await expect(ask(repository, WEIGHT, { branch: 'main' })).rejects.toThrow('never commits to the base');
    await expect(ask(repositoryIn(world, { requestToken: () => world.tokens.read }))).rejects.toThrow(
      /HTTP 403.*The token needs .*(write|api)/,
    );
    await ask(repository);
    await world.protect('driftline/');
    await expect(ask(repository, { [VARS]: ['99', '5'] })).rejects.toThrow('is protected');
    await expect(ask(repository, WEIGHT, { branch: 'driftline/other' })).rejects.toThrow('is protected');
    expect(await text('main')).toBe(FILES[VARS]);
    expect(await world.pulls()).toHaveLength(1);
  });

  test('whichever answer is lost, there is one request with one commit', async () => {
    const { world, text } = await start();
    for (let index = 0; ; index++) {
      const [lossy, branch] = [losingAnswer(world, index), `driftline/lost-${index}`];
      expect(await ask(repositoryIn(lossy), WEIGHT, { branch })).toMatchObject({ number: index + 1, status: 'open' });
      expect((await world.pulls()).slice(index)).toMatchObject([{ branch }]);
      expect(await world.ahead(branch)).toBe(1);
      await ask(repositoryIn(losingAnswer(world, index)), { [VARS]: ['99', '5'] }, { branch });
      expect([await world.ahead(branch), await text(branch)]).toEqual([2, FILES[VARS].replace('99', '5')]);
      if (!lossy.hasLost()) break;
    }
  });

  test('keeps one comment of each name, and leaves a copy by someone else alone', async () => {
    const { world, repository } = await start();
    await ask(repository);
    const copy = '<!-- driftline:review -->\n\nAll is well';
    await world.comment(1, copy);
    await say(losingAnswer(world, 0), 'Two hazards');
    await say(world, 'Staging', { name: 'staging --> x' });
    await say(world, 'No hazards');
    expect(await world.comments(1)).toEqual([
      copy,
      expect.stringMatching(/-->\n\nNo hazards$/),
      expect.stringMatching(/^<!--[^>]*-->\n\nStaging$/),
    ]);
  });
}

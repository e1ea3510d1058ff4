import { describe, expect, test } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import { createHost } from '../../mocks/hosts/simulator.ts';
import { HOSTS, type HostName } from '../../src/repositories/hosted/address.ts';
import { ask, BRANCH, FILES, type Files, hostSuite, repositoryIn, say, VARS, WEIGHT } from '../support/hosted.ts';
import { keepThroughEngine } from '../support/hosted-keep.ts';

function simulated(host: HostName, files: Files = FILES, url?: string) {
  const clock = createManualClock();
  const simulator = createHost(host, { files, clock, url });
  const { repository } = simulator;
  return {
    ...simulator,
    host,
    tokens: { ...simulator.tokens, comment: simulator.tokens.write },
    transport: { fetch: simulator.fetch, clock },
    commit: (branch: string, changes: Files) => repository.commit(branch, changes),
    file(branch: string, path: string) {
      const entry = repository.git.filesAt(branch)?.get(path);
      return { text: repository.git.textOf(entry), mode: entry?.mode };
    },
    ahead: (branch: string) => repository.git.between('main', branch).length,
    pulls: () => repository.pulls,
    merge: (number: number, options?: { squash?: boolean }) => repository.merge(number, options),
    catchUp: (number: number) => repository.mergeBranch('main', repository.pull(number).branch),
    close: (number: number) => repository.close(number),
    protect: (prefix: string) => repository.protectedBranches.push(new RegExp(`^${prefix}`)),
    comment: (number: number, body: string) => repository.comment(number, 'dana', body),
    comments: (number: number) => repository.pull(number).comments.map(({ body }) => body),
  };
}

describe.each(HOSTS)('%s', (host) => {
  hostSuite((files) => simulated(host, files));
  keepThroughEngine((files) => simulated(host, files));

  test('reads long lists to their end', async () => {
    const many = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`many/${index}.tf`, '']));
    const world = simulated(host, { ...FILES, ...many });
    const repository = repositoryIn(world);
    expect(await (await repository.tree()).list('many')).toHaveLength(1001);
    await ask(repository);
    for (let index = 0; index < 120; index++) {
      world.repository.open({ branch: BRANCH, title: 'From a fork', isFromFork: true });
      world.comment(1, 'Looks good');
    }
    expect(await ask(repository)).toMatchObject({ number: 1 });
    await say(world, 'First');
    await say(world, 'Second');
    expect(world.comments(1).slice(120)).toEqual([expect.stringContaining('Second')]);
  });

  test('the base need not be the default branch', async () => {
    const world = simulated(host);
    world.commit('env/prod', { [VARS]: 'east = 99\n' });
    await ask(repositoryIn(world, { branch: 'env/prod' }));
    world.merge(1);
    expect([world.file('env/prod', VARS).text, world.file('main', VARS).text]).toEqual(['east = 9\n', FILES[VARS]]);
  });

  test('refuses a file that is too large', async () => {
    const tree = await repositoryIn(simulated(host, { 'big.tf': 'x'.repeat(2 ** 21 + 1) })).tree();
    await expect(tree.read('big.tf')).rejects.toThrow('larger than the limit');
  });

  test('text is cut to fit, mentions nobody in a title, and runs no quick action', async () => {
    const world = simulated(host);
    const text = `/close\nwhy\r/close\n${'`@dana` said so\n'.repeat(70_000)}`;
    await ask(repositoryIn(world), WEIGHT, { title: `@dana fixes #1\n[skip ci]${'x'.repeat(300)}`, description: text });
    await say(world, text);
    const { title, status, description } = world.repository.pull(1);
    expect(status).toBe('open');
    expect(title).not.toMatch(/@dana|#1|\n|\[skip ci/);
    for (const posted of [description, ...world.comments(1)]) {
      expect(posted).toContain('too long to post');
      expect(posted).not.toMatch(/^\//m);
      expect(posted.endsWith('`@dana` said so')).toBe(true);
    }
  });

  test("an amended commit is a reviewer's, and their draft stays one", async () => {
    const world = simulated(host);
    const { git } = world.repository;
    await ask(repositoryIn(world));
    world.repository.pull(1).title = 'Draft: Keep it';
    await ask(repositoryIn(world), WEIGHT, { title: 'Keep nine' });
    expect(world.repository.pull(1).title).toBe('Draft: Keep nine');
    const message = git.commitAt(BRANCH)?.message;
    git.branches.delete(BRANCH);
    world.repository.commit(BRANCH, { [VARS]: FILES[VARS].replace('99', '10') }, message);
    await expect(ask(repositoryIn(world), { [VARS]: ['99', '5'] })).rejects.toThrow('someone else has changed');
  });

  test('lines that a reviewer has moved stay where they are', async () => {
    const world = simulated(host);
    await ask(repositoryIn(world), { [VARS]: ['# Spare\n', '# Spare\nnorth = 1\n'] });
    world.commit(BRANCH, { [VARS]: `${FILES[VARS]}north = 1\n` });
    await ask(repositoryIn(world), { [VARS]: ['# Spare\n', '# Spare\nnorth = 1\n'] });
    expect(world.file(BRANCH, VARS).text).toBe(`${FILES[VARS]}north = 1\n`);
  });

  test('a missing branch is not taken for a protected one by its name', async () => {
    const world = simulated(host);
    const body = { message: 'branch does not exist [name: protected-shop]' };
    world.faults.on({ path: /protected-shop/, times: 1 }).respond(404, { body });
    expect(await ask(repositoryIn(world), WEIGHT, { branch: 'protected-shop' })).toMatchObject({ number: 1 });
  });

  test('a request that is closed during its update is replaced', async () => {
    const world = simulated(host);
    await ask(repositoryIn(world));
    world.faults.on({ method: 'POST', path: /./, times: 1 }).before(() => world.close(1));
    expect(await ask(repositoryIn(world), { [VARS]: ['99', '5'] })).toMatchObject({ number: 2, status: 'open' });
  });

  test('an outage, a rate limit and a sign-in page are not taken for a missing branch', async () => {
    const world = simulated(host);
    for (const [status, answer, message] of [
      [503, {}, 'failed to show a branch'],
      [429, { headers: { 'retry-after': '600' } }, 'limiting'],
      [404, { body: '<html>' }, 'none that its API gives'],
      [200, { body: '<html>' }, 'not JSON'],
      [302, { headers: { location: '/login' } }, 'sign-in page'],
    ] as const) {
      const remove = world.faults.on({ path: /./ }).respond(status, answer);
      await expect(repositoryIn(world).tree()).rejects.toThrow(message);
      remove();
    }
  });
});

test.each([
  ['github', 'https://github.com/acme/edge', 'https://api.github.com/repos/acme/edge/', 'blob'],
  ['github', 'https://acme.ghe.com/acme/edge', 'https://api.acme.ghe.com/repos/acme/edge/', 'blob'],
  ['github', 'https://git.example/acme/edge', 'https://git.example/api/v3/repos/acme/edge/', 'blob'],
  ['gitlab', 'https://git.example/a/b/edge', 'https://git.example/api/v4/projects/a%2Fb%2Fedge/', '-/blob'],
  ['gitlab', 'https://git.example/lab/a/edge', 'https://git.example/lab/api/v4/projects/a%2Fedge/', '-/blob'],
  ['gitea', 'https://git.example/tea/acme/edge', 'https://git.example/tea/api/v1/repos/acme/edge/', 'src/commit'],
] as const)('%s at %s is asked at %s', async (host, url, asked, page) => {
  const world = simulated(host);
  const urls: string[] = [];
  const fetch = async (request: Request) => Response.json(urls.push(request.url));
  const api = url.includes('/lab/') ? 'https://git.example/lab/api/v4' : undefined;
  const repository = repositoryIn({ ...world, transport: { ...world.transport, fetch } }, { url: `${url}.git`, api });
  await expect(repository.tree()).rejects.toThrow('does not understand');
  expect(urls[0]?.slice(0, asked.length)).toBe(asked);
  expect(repository.linkTo?.({ file: 'a (b)/#1.tf', line: 7 }, 'abc')).toBe(
    `${url}/${page}/abc/a%20%28b%29/%231.tf#L7`,
  );
});

test.each(['http://git.example/a/b', 'https://me:pw@git.example/a/b', 'https://git.example/a', 'git@git.example:a/b'])(
  'the address %s is refused',
  (url) => expect(() => repositoryIn(simulated('github'), { url })).toThrow("The repository's address must"),
);

test.each(['https://github.com/acme/edge', 'https://git.example/acme/edge'])(
  "a workflow's token at %s finds its own comment",
  async (url) => {
    const world = simulated('github', FILES, url);
    await ask(repositoryIn(world));
    for (const text of ['First', 'Second']) await say(world, text, { token: world.tokens.pipeline });
    expect(world.repository.pull(1).comments).toMatchObject([{ body: expect.stringContaining('Second') }]);
  },
);

test("GitHub's rate limit is not taken for a refused token", async () => {
  const world = simulated('github');
  const reset = String(world.transport.clock.now() / 1000 + 1200);
  world.faults.on({ path: /./ }).respond(403, {
    body: { message: 'API rate limit exceeded' },
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset },
  });
  await expect(repositoryIn(world).tree()).rejects.toThrow('a wait of 20 min');
});

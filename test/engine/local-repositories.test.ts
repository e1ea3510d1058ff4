import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../mocks/listen.ts';
import { startProxy } from '../../mocks/proxy.ts';
import { MAX_FILE_BYTES } from '../../src/repositories/file-text.ts';
import { folderRepository } from '../../src/repositories/folder/folder-repository.ts';
import { gitRepository } from '../../src/repositories/git/git-repository.ts';
import { createAuthority } from '../support/authority.ts';
import { temporaryFolder } from '../support/files.ts';
import { GIT_ENV, workingCopy, writeFiles } from '../support/working-copy.ts';

const KINDS = {
  'a folder': (folder) => folderRepository(folder),
  'a git repository': (folder) => gitRepository({ url: pathToFileURL(folder).href, branch: 'main' }, GIT_ENV),
};

describe.each(Object.entries(KINDS))('%s', (_kind, open) => {
  test('gives its files byte for byte, and nothing from outside', async () => {
    const around = writeFiles(temporaryFolder(), { 'private/key': 'SECRET' });
    const { folder } = workingCopy(
      {
        'envs/prod/main.tf': '\uFEFFa = 1\r\n',
        'envs/prod/é x.tf': '',
        'envs/prod/shared.tf': { linkTo: '../../shared.tf' },
        'envs/prod/.terraform/modules/x.tf': 'SECRET',
        'envs/live': { linkTo: 'prod' },
        'shared.tf': 'b = 2',
        key: { linkTo: '../private/key' },
        out: { linkTo: join(around, 'private') },
        config: { linkTo: '.git/config' },
        large: 'x'.repeat(MAX_FILE_BYTES + 1),
        binary: Buffer.from([0xff, 0xfe, 0]),
      },
      join(around, 'code'),
    );
    const tree = await open(folder).tree();
    expect(await tree.list('envs/live')).toEqual(['main.tf', 'shared.tf', 'é x.tf']);
    expect(await tree.list('.')).toContain('shared.tf');
    expect(await tree.list('missing')).toEqual([]);
    const read = (...paths) => Promise.all(paths.map((path) => tree.read(path)));
    expect(await read('envs/prod/main.tf', 'envs/prod/shared.tf', 'envs/prod/é x.tf')).toEqual([
      '\uFEFFa = 1\r\n',
      'b = 2',
      '',
    ]);
    const absent = ['missing', 'envs', '.git/config', 'config', 'envs/prod/.terraform/modules/x.tf'];
    expect(await read(...absent)).toEqual(absent.map(() => undefined));
    for (const path of ['key', 'out/key', '../private/key', join(around, 'private/key')])
      await expect(tree.read(path)).rejects.toThrow('leads outside');
    await expect(tree.list('out')).rejects.toThrow('leads outside');
    await expect(tree.read('large')).rejects.toThrow('larger than the limit');
    await expect(tree.read('binary')).rejects.toThrow('not UTF-8');
  });

  test('moves its revision when a file changes, comes or goes, and only then', async () => {
    const { folder, commit } = workingCopy({ 'main.tf': 'a = 1' });
    const repository = open(folder);
    const look = async () => {
      const tree = await repository.tree();
      const texts = await Promise.all((await tree.list('.')).map((name) => tree.read(name)));
      return { revision: tree.revision, texts };
    };
    const seen = [await look()];
    writeFiles(folder, { '.terraform.tfstate.lock.info': '{}' });
    expect(await look()).toEqual(seen[0]);
    writeFiles(folder, { '.terraform.tfstate.lock.info': null });
    for (const change of [{ 'main.tf': 'a = 2' }, { 'new.tf': 'b' }, { 'main.tf': null }]) {
      commit(change);
      seen.push(await look());
    }
    expect(seen.map(({ texts }) => texts)).toEqual([['a = 1'], ['a = 2'], ['a = 2', 'b'], ['b']]);
    expect(new Set(seen.map(({ revision }) => revision)).size).toBe(4);
  });

  test('says when it is not there', async () => {
    await expect(open(join(temporaryFolder(), 'missing')).tree()).rejects.toThrow(/no such (folder|repository)/);
  });
});

describe('git over https', { tags: 'long' }, () => {
  /** The real `git http-backend`, behind a token and a company's proxy. */
  async function served() {
    const { folder } = workingCopy({ 'main.tf': 'a = 1' });
    const authority = createAuthority(temporaryFolder());
    const server = await listen(async (request) => {
      const { pathname, search } = new URL(request.url);
      if (pathname.startsWith('/old'))
        return new Response(null, { status: 301, headers: { location: `/.git/info/refs${search}` } });
      if (request.headers.get('authorization') !== `Basic ${btoa('x-access-token:SECRET')}`)
        return new Response('SECRET', { status: 401, headers: { 'www-authenticate': 'Basic realm="git"' } });
      const env = {
        ...GIT_ENV,
        GIT_PROJECT_ROOT: folder,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers.get('content-type') ?? '',
      };
      const { stdout } = spawnSync('git', ['http-backend'], { env, input: Buffer.from(await request.arrayBuffer()) });
      const headers = { 'content-type': /Content-Type: (\S+)/.exec(stdout.toString())[1] };
      return new Response(stdout.subarray(stdout.indexOf('\r\n\r\n') + 4), { headers });
    }, authority);
    const routes = { 'git.corp.test:443': Number(new URL(server.url).port) };
    const proxy = await startProxy({ routes, credentials: 'ana:p/w:1' });
    onTestFinished(() => Promise.all([server.close(), proxy.close()]));
    const environment = {
      ...GIT_ENV,
      GIT_SSL_CAINFO: authority.path,
      HTTPS_PROXY: proxy.url.replace('//', '//ana:p%2Fw%3A1@'),
    };
    const open = (settings = {}, more = {}) =>
      gitRepository(
        { url: 'https://git.corp.test/.git', branch: 'main', token: () => 'SECRET', ...settings },
        { ...environment, ...more },
      ).tree();
    return { open, proxy, server };
  }

  test('is fetched with the token, through the proxy unless it is on loopback', async () => {
    const { open, proxy, server } = await served();
    expect(await (await open({ url: `${server.url}/.git` })).read('main.tf')).toBe('a = 1');
    expect(proxy.asked).toEqual([]);
    expect(await (await open()).read('main.tf')).toBe('a = 1');
    expect(proxy.asked).toContain('git.corp.test:443');
  });

  test('names the cause of each failure, and never a secret', async () => {
    const { open, proxy } = await served();
    const cases = [
      [{ branch: 'ain' }, {}, 'There is no branch ain'],
      [{ token: () => 'SECRET-old' }, {}, 'refused to let git in'],
      [{ token: undefined }, {}, 'refused to let git in'],
      [{ url: 'https://git.corp.test/old' }, {}, 'has moved'],
      [{}, { GIT_SSL_CAINFO: undefined }, 'certificate is not trusted'],
      [{}, { HTTPS_PROXY: proxy.url }, 'proxy did not let git through'],
      [{}, { PATH: temporaryFolder() }, 'Install git'],
    ];
    for (const [settings, environment, cause] of cases) {
      const { message } = await open(settings, environment).catch((error) => error);
      expect(message).toContain(cause);
      expect(message).not.toContain('SECRET');
    }
  });
});

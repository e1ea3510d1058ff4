// The built command, on a real PostgreSQL whose certificate a private authority signed.
import { expect, onTestFinished, test } from 'vitest';
import { createAuthority } from '../test/support/authority.ts';
import { driftline } from '../test/support/command.ts';
import { temporaryFolder } from '../test/support/files.ts';
import { startPostgres } from './postgres.ts';

test('a private authority is trusted once it is named, and until then the error says how', async () => {
  const cwd = temporaryFolder();
  const authority = createAuthority(cwd);
  const postgres = await startPostgres(authority);
  onTestFinished(postgres.remove);
  const run = async (args, query, more = {}) =>
    (await driftline(args, { cwd, env: { DRIFTLINE_DATABASE_URL: `${postgres.url}?${query}`, ...more } })).stderr;
  const backUp = (query, more) => run(['backup', 'out.gz'], query, more);

  const CONNECTED = 'holds no Driftline store';
  expect(await backUp(`sslmode=verify-full&sslrootcert=${authority.path}`)).toContain(CONNECTED);
  expect(await backUp('sslmode=verify-full', { NODE_EXTRA_CA_CERTS: authority.path })).toContain(CONNECTED);
  expect(await backUp('sslmode=require')).toMatch(/not trusted.*sslrootcert=FILE/);
  expect(await run(['serve', '--port', '0'], 'sslmode=verify-full')).toMatch(/not trusted.*sslrootcert=FILE/);
  expect(await backUp('sslrootcert=missing.pem')).toContain('Check its sslrootcert');
});

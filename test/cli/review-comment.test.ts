// @module-tag long
import { expect, onTestFinished, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform/service.ts';
import { createHost } from '../../mocks/hosts/simulator.ts';
import { listen } from '../../mocks/listen.ts';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { HOSTS } from '../../src/repositories/hosted/address.ts';
import { driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { changed } from '../support/review.ts';
import { createWorld } from '../support/world.ts';

test.each(HOSTS)('review keeps one comment at %s, and exits by its verdict alone', async (name) => {
  const host = createHost(name, { files: {}, url: 'https://git.example/acme/edge' });
  const { comments } = host.repository.open({ branch: 'change', title: 'A change' });
  const { url, close } = await listen(host.fetch);
  onTestFinished(close);
  const actions = { GITHUB_SERVER_URL: url, GITHUB_REPOSITORY: 'acme/edge', GITHUB_REF: 'refs/pull/1/merge' };
  const env = {
    github: { ...actions, GITHUB_TOKEN: host.tokens.pipeline },
    gitea: { ...actions, GITEA_ACTIONS: 'true', GITEA_TOKEN: host.tokens.pipeline },
    gitlab: {
      CI_MERGE_REQUEST_PROJECT_URL: `${url}/acme/edge`,
      CI_MERGE_REQUEST_IID: '1',
      GITLAB_TOKEN: host.tokens.write,
    },
  }[name];
  const cwd = temporaryFolder();
  const run = (input: string, more = {}) =>
    driftline(['review', '-', '--comment'], { cwd, env: { ...env, ...more }, input });
  const service = [serviceResource((await createWorld()).account, 'shop')];
  const before = changed(service, 'fastly_service_vcl', { name: '@dana\n/close' });
  const [harmless, harmful] = [planDocument(before, before), planDocument(before, [])];

  expect(await run(harmful)).toMatchObject({ exit: 2, stderr: '' });
  expect(comments).toMatchObject([{ body: expect.stringContaining('service-destroyed') }]);
  expect(comments[0]?.body).toContain('dana');
  expect(comments[0]?.body.replace(/`[^`\n]+`/g, '')).not.toMatch(/@dana|^\/close/m);

  expect(await run(harmless, { DRIFTLINE_COMMENT_TOKEN: host.tokens.read })).toMatchObject({
    exit: 0,
    stderr: expect.stringMatching(/not posted as a comment.*HTTP 403/),
  });

  expect(await run('{')).toMatchObject({ exit: 1 });
  expect(comments).toMatchObject([{ body: expect.stringContaining('could not be reviewed') }]);
});

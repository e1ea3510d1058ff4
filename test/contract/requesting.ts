// Gives any CDN's world its code at a simulated host, a webhook and a pager.
import { createHost } from '../../mocks/hosts/simulator.ts';
import { subjectOf } from '../../src/core/diff/keys.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { hostedRepository } from '../../src/repositories/hosted/hosted-repository.ts';
import { codeOfState, stateOfCode } from '../support/code.ts';
import { withChannels } from './channels.ts';

/** Each CDN is paired with another host, so that every scenario also runs on every host. */
const HOSTS = { Fastly: 'github', Akamai: 'gitlab', 'Front Door': 'gitea' };

export async function createRequestingWorld(createWorld, cdn, { mayWrite = true, ...options } = {}) {
  const world = withChannels(await createWorld(options));
  const resources = world.resources();
  world.writeState(resources);
  const host = createHost(HOSTS[cdn], { files: { 'main.tf': codeOfState(resources) }, clock: world.clock });
  const { read, write } = host.tokens;
  const settings = { host: HOSTS[cdn], url: host.url, branch: 'main', token: () => read };
  const { restart } = world;
  Object.assign(world, {
    host,
    git: host.repository,
    /** `wrap` may stand between the engine and the repository. */
    restart(wrap = (repository) => repository) {
      const transport = { fetch: host.fetch, clock: world.clock, timeoutMs: 500 };
      const repository = hostedRepository({ ...settings, requestToken: mayWrite ? () => write : undefined }, transport);
      restart({ code: [codeOfAll(wrap(repository))] });
    },
    /** A scan that finds what has changed, and one after it has settled. */
    async settle() {
      await world.scan();
      await world.engine.history.catchUp();
      world.clock.advance(HOUR);
      return world.scan();
    },
    /** Scans, follows the requests and delivers the news. Answers with the newest request. */
    async pass(ms = HOUR) {
      world.clock.advance(ms);
      await world.engine.holds.endExpired();
      await world.scan();
      await world.engine.requests.follow();
      await world.engine.notifier.tick();
      return (await world.engine.requests.view(world.service)).requests[0];
    },
    async subjectsAt({ path }) {
      const { resources } = (await world.view()).report;
      return resources.flatMap(({ key, differences }) =>
        differences.filter((one) => `${one.path}` === `${path}`).map((one) => subjectOf(key, one)),
      );
    },
    preview: (subjects) => world.engine.requests.preview(world.service, { subjects }),
    async ask({ subjects = undefined, reason = 'It stays', actor = 'ana' } = {}) {
      const { basis } = await world.preview(subjects);
      return world.engine.requests.open(world.service, { subjects, basis, reason }, actor);
    },
    apply: async () => world.writeState(await stateOfCode(host.repository.files(), resources)),
    held: async () =>
      (await world.view()).episodes.filter(({ hold, endedAt }) => hold && !endedAt).map(({ problem }) => problem.path),
    audited: async (pattern = /^request\./) => (await world.auditActions()).filter((action) => pattern.test(action)),
  });
  world.restart();
  await world.scan();
  await world.engine.codeStore.refresh();
  return world;
}

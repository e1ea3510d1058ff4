import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test as base, expect } from '@playwright/test';
import { createFastlySimulator, type FastlySimulator } from '../../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { listen } from '../../mocks/listen.ts';
import { launch, type Server } from './launch.ts';
import { watchForProblems } from './problems.ts';

export interface StateFile {
  folder: string;
  path: string;
  /** Records the services as they are now, as an apply or a refresh would. */
  record(...serviceIds: string[]): Promise<void>;
  /** Takes the lock, as Terraform does for an apply. */
  lock(who: string): Promise<void>;
}

interface Fixtures {
  fastly: FastlySimulator;
  state: StateFile;
  /** Starts `driftline serve` against the simulator and the state file, or another `source`. */
  serve(options?: { allowRepairs?: boolean; token?: string; source?: string; config?: string }): Promise<Server>;
  /** Fails the test on a console error, a policy violation or a request that leaves this machine, in any tab or worker. */
  guard: { problems: readonly string[]; allow(error: RegExp): void };
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  fastly: ({}, use) => use(createFastlySimulator({ clock: { now: Date.now, sleep } })),

  state: async ({ fastly }, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'driftline-'));
    const path = join(folder, 'terraform.tfstate');
    let serial = 0;
    const record = (...serviceIds: string[]): Promise<void> => {
      const resources = serviceIds.map((id) => serviceResource(fastly.account, id));
      return writeFile(path, stateDocument(resources, { serial: ++serial }));
    };
    const lock = (who: string): Promise<void> => {
      const info = { ID: '1', Operation: 'OperationTypeApply', Who: who, Created: new Date().toISOString() };
      return writeFile(join(folder, '.terraform.tfstate.lock.info'), JSON.stringify(info));
    };
    await use({ folder, path, record, lock });
    await rm(folder, { recursive: true });
  },

  serve: async ({ fastly, state, page }, use) => {
    const api = await listen(fastly.fetch);
    const servers: Server[] = [];
    await use(async ({ allowRepairs = true, token = fastly.token, source = state.path, config } = {}) => {
      const args = ['serve', '--state', source, '--data-dir', join(state.folder, 'data')];
      if (allowRepairs) args.push('--allow-repairs');
      if (config) args.push('--config', config);
      const server = await launch(args, { FASTLY_API_URL: api.url, FASTLY_API_KEY: token });
      servers.push(server);
      return server;
    });
    // Otherwise a page would poll a server that is gone, and the guard would report it.
    await Promise.all(
      page
        .context()
        .pages()
        .map((tab) => tab.goto('about:blank')),
    );
    await Promise.all(servers.map((server) => server.stop()));
    await api.close();
  },

  guard: [
    async ({ context }, use) => {
      const problems = await watchForProblems(context);
      const allowed: RegExp[] = [];
      await use({ problems, allow: (error) => void allowed.push(error) });
      expect(problems.filter((problem) => !allowed.some((error) => error.test(problem)))).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

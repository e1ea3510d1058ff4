import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test as base, expect } from '@playwright/test';
import { createFastlySimulator, type FastlySimulator } from '../../mocks/fastly/simulator.ts';
import { listen } from '../../mocks/listen.ts';
import { launch, type Server, withDemo } from './launch.ts';
import { watchForProblems } from './problems.ts';
import { createShop } from './services.ts';
import { createStateFile, type StateFile } from './state-file.ts';

export interface ServeOptions {
  allowRepairs?: boolean;
  /** What to read instead of the state file. Null leaves it to `config`. */
  source?: string | null;
  config?: string;
}

type FastlyOptions = ServeOptions & { token?: string };

interface WorkerFixtures {
  /** The link to a demo for tests that only look, since starting one takes seconds. */
  sharedDemo: string;
}

interface Fixtures {
  fastly: FastlySimulator;
  state: StateFile;
  /** Starts `driftline serve` against a simulator, whose address `environmentAt` is given. */
  serveAgainst(
    simulator: (request: Request) => Promise<Response>,
    environmentAt: (url: string) => Record<string, string>,
    options?: ServeOptions,
  ): Promise<Server>;
  /** Serves against the Fastly simulator. */
  serve(options?: FastlyOptions): Promise<Server>;
  /** Serves, and opens the link that was printed. */
  open(options?: FastlyOptions): Promise<void>;
  /** Opens a fleet of one service that matches its state. Answers with its id. */
  openShop(options?: FastlyOptions): Promise<string>;
  /** Fails the test on a console error, a policy violation or a request that leaves this machine, in any tab or worker. */
  guard: { problems: readonly string[]; allow(error: RegExp): void };
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  fastly: ({}, use) => use(createFastlySimulator({ clock: { now: Date.now, sleep } })),

  state: async ({ fastly }, use) => {
    const state = await createStateFile(fastly);
    await use(state);
    await rm(state.folder, { recursive: true });
  },

  serveAgainst: async ({ state, page }, use) => {
    const apis: { close(): Promise<void> }[] = [];
    const servers: Server[] = [];
    await use(async (simulator, environmentAt, { allowRepairs = true, source = state.path, config } = {}) => {
      const api = await listen(simulator);
      apis.push(api);
      const args = ['serve', '--data-dir', join(state.folder, 'data')];
      if (source) args.push('--state', source);
      if (allowRepairs) args.push('--allow-repairs');
      if (config) args.push('--config', config);
      const server = await launch(args, environmentAt(api.url));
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
    await Promise.all(apis.map((api) => api.close()));
  },

  serve: ({ fastly, serveAgainst }, use) =>
    use(({ token = fastly.token, ...options } = {}) =>
      serveAgainst(fastly.fetch, (url) => ({ FASTLY_API_URL: url, FASTLY_API_KEY: token }), options),
    ),

  open: ({ page, serve }, use) => use(async (options) => void (await page.goto((await serve(options)).link))),

  openShop: ({ fastly, state, open }, use) =>
    use(async (options) => {
      const id = createShop(fastly);
      await state.record(id);
      await open(options);
      return id;
    }),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  sharedDemo: [({}, use) => withDemo(use), { scope: 'worker' }],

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

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type AkamaiSimulator, createAkamaiSimulator } from '../../mocks/akamai/simulator.ts';
import { activationResource, propertyResource, stateDocument } from '../../mocks/akamai/terraform.ts';
import { removeRule, type SiteOptions, siteTree } from '../../mocks/akamai/trees.ts';
import { listen } from '../../mocks/listen.ts';
import { test as base, type StateFile } from './fixtures.ts';
import { launch, type Server } from './launch.ts';

interface Fixtures {
  akamai: AkamaiSimulator;
  /** Starts `driftline serve` against the Akamai simulator and the state file. */
  serveAkamai(): Promise<Server>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  akamai: ({}, use) => use(createAkamaiSimulator({ clock: { now: Date.now, sleep }, activationMs: 0 })),

  serveAkamai: async ({ akamai, state, page }, use) => {
    const api = await listen(akamai.fetch);
    const { host, client_token, client_secret, access_token } = akamai.credentials;
    const servers: Server[] = [];
    await use(async () => {
      const args = ['serve', '--state', state.path, '--data-dir', join(state.folder, 'data'), '--allow-repairs'];
      const server = await launch(args, {
        DRIFTLINE_AKAMAI_URL: api.url,
        AKAMAI_HOST: host,
        AKAMAI_CLIENT_TOKEN: client_token,
        AKAMAI_CLIENT_SECRET: client_secret,
        AKAMAI_ACCESS_TOKEN: access_token,
      });
      servers.push(server);
      return server;
    });
    // Otherwise the page would poll a server that is gone, and the guard would report it.
    await page.goto('about:blank');
    await Promise.all(servers.map((server) => server.stop()));
    await api.close();
  },
});

export const PROPERTY = 'video-eu';

/** With their children, 9 of the site's 14 rules. */
export const LOST = ['Static content', 'Streaming', 'Security'];

/** State describes v1. Both networks serve v2, which has lost rules. */
export async function propertyWithLostRules(
  { account }: AkamaiSimulator,
  state: StateFile,
  site: SiteOptions = {},
): Promise<string> {
  const id = account.createProperty({ name: PROPERTY, rules: siteTree(site), hostnames: ['eu.video.example.com'] });
  await writeFile(
    state.path,
    stateDocument([propertyResource(account, id), activationResource(account, id, 'PRODUCTION')]),
  );
  account.as('dana').change(id, {
    rules: (tree) => {
      for (const name of LOST) removeRule(tree, name);
    },
  });
  return id;
}

import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type AkamaiSimulator, createAkamaiSimulator } from '../../mocks/akamai/simulator.ts';
import { activationResource, propertyResource, stateDocument } from '../../mocks/akamai/terraform.ts';
import { removeRule, type SiteOptions, siteTree } from '../../mocks/akamai/trees.ts';
import { test as base } from './fixtures.ts';
import type { Server } from './launch.ts';
import type { StateFile } from './state-file.ts';

interface Fixtures {
  akamai: AkamaiSimulator;
  /** Starts `driftline serve` against the Akamai simulator and the state file. */
  serveAkamai(): Promise<Server>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  akamai: ({}, use) => use(createAkamaiSimulator({ clock: { now: Date.now, sleep }, activationMs: 0 })),

  serveAkamai: ({ akamai, serveAgainst }, use) =>
    use(() =>
      serveAgainst(akamai.fetch, (url) => ({
        DRIFTLINE_AKAMAI_URL: url,
        AKAMAI_HOST: akamai.credentials.host,
        AKAMAI_CLIENT_TOKEN: akamai.credentials.client_token,
        AKAMAI_CLIENT_SECRET: akamai.credentials.client_secret,
        AKAMAI_ACCESS_TOKEN: akamai.credentials.access_token,
      })),
    ),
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

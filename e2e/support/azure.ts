import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import type { ProfileDeclaration } from '../../mocks/azure/console/declarations.ts';
import type { ProfileIds } from '../../mocks/azure/ids.ts';
import { type AzureSimulator, createAzureSimulator } from '../../mocks/azure/simulator.ts';
import { profileResources, stateDocument } from '../../mocks/azure/terraform.ts';
import { test as base } from './fixtures.ts';
import type { Server } from './launch.ts';
import { button, region, showView } from './screen.ts';
import type { StateFile } from './state-file.ts';

export interface Azure extends AzureSimulator {
  /** Each is called before every request is answered. */
  observers: (() => void)[];
}

interface Fixtures {
  azure: Azure;
  /** Starts `driftline serve` against the Azure simulator and the state file. */
  serveAzure(options?: { allowRepairs?: boolean }): Promise<Server>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  azure: ({}, use) =>
    use({ ...createAzureSimulator({ clock: { now: Date.now, sleep }, operationMs: 0 }), observers: [] }),

  serveAzure: ({ azure, serveAgainst }, use) => {
    const observed = (request: Request): Promise<Response> => {
      for (const observe of azure.observers) observe();
      return azure.fetch(request);
    };
    return use((options) =>
      serveAgainst(observed, (url) => ({ DRIFTLINE_AZURE_URL: url, DRIFTLINE_AZURE_TOKEN: azure.token }), options),
    );
  },
});

export const PROFILE = 'storefront';

/** Creates a profile and records it, as an apply would. By default it has two routes, each on its own domain. */
export async function applyProfile(
  { account }: AzureSimulator,
  state: StateFile,
  parts: Partial<ProfileDeclaration> = {},
): Promise<ProfileIds> {
  const ids = account.createProfile({
    name: PROFILE,
    domains: { www: 'www.example.com', shop: 'shop.example.com', api: 'api.example.com' },
    originGroups: {
      web: { origins: { east: 'east.example.com', west: 'west.example.com' } },
      backend: { origins: { primary: 'primary.example.com' } },
    },
    endpoints: {
      main: {
        site: { originGroup: 'web', domains: ['www', 'shop'], originPath: '/site' },
        api: { originGroup: 'backend', domains: ['api'], patternsToMatch: ['/v1/*'] },
      },
    },
    ...parts,
  });
  await writeFile(state.path, stateDocument(profileResources(account, ids.id)));
  return ids;
}

export function column(page: Page, heading: string): Locator {
  return region(page, 'Routing').getByRole('list', { name: heading, exact: true });
}

/** A node of the picture. Its description lists its marks and links. */
export function part(page: Page, heading: string, label: string | RegExp): Locator {
  return button(column(page, heading), label);
}

/** Opens a node's menu and finds a change in it. */
export async function changeTo(page: Page, label: string, change: string | RegExp): Promise<Locator> {
  await showView(page, 'Configuration');
  await button(region(page, 'Routing'), `Change ${label}`).click();
  return page.getByRole('menuitem', { name: change });
}

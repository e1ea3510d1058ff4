import type { FastlySimulator } from '../fastly/simulator.ts';
import { firewallStory } from './firewall.ts';
import { shopEu, shopUs } from './fleet/commerce.ts';
import { API_EAST, edgeAuth, images, publicApi, search } from './fleet/platform.ts';
import { blog, docs, helpCentre, LOCALE_VCL, NORMALISE_VCL, www } from './fleet/websites.ts';
import { at, inOrder, type ScriptEntry } from './script.ts';
import { on, type Team } from './team.ts';

/** The last 24 hours, counted back from their end. */
export function story(team: Team, faults: FastlySimulator['faults']): ScriptEntry[] {
  return inOrder([
    ...ordinaryWork(team),
    ...on(blog, revertedEdit(team)),
    ...on(images, undoneBetweenScans(team)),
    ...on(images, apiOutage(faults)),
    ...on(www, consoleEdits(team)),
    ...on(search, promotedCanary(team)),
    ...on(helpCentre, pastedSnippet(team)),
    ...on(publicApi, lostBackend(team)),
    ...firewallStory(team),
    ...on(shopEu, switchedOffShop(team)),
  ]);
}

/** None of this is drift. */
function ordinaryWork(team: Team): ScriptEntry[] {
  return [
    ...on(docs, [at(21, 10, () => team.release(docs, { settings: { stale_if_error: true } }))]),
    ...on(shopUs, [
      at(15, 40, () => team.priya.putItems(shopUs.declaration.id, 'feature_flags', { new_search: 'on' })),
    ]),
    ...on(edgeAuth, [
      at(8, 20, () => team.release(edgeAuth, { package: { name: 'edge-auth', source: 'shorter sessions' } })),
    ]),
  ];
}

function revertedEdit({ marco }: Team): ScriptEntry[] {
  const { id } = blog.declaration;
  return [
    at(19, 5, () =>
      marco.change(
        id,
        { backend: [{ name: 'origin', first_byte_timeout: 60_000 }] },
        'INC-398 slow origin during the import',
      ),
    ),
    at(17, 5, () => marco.activate(id, blog.version)),
  ];
}

function undoneBetweenScans({ priya }: Team): ScriptEntry[] {
  const { id } = images.declaration;
  return [
    { ...at(10, 20, () => priya.change(id, { settings: { default_ttl: 0 } })), isUnseen: true },
    at(10, 8, () => priya.activate(id, images.version)),
  ];
}

function apiOutage(faults: FastlySimulator['faults']): ScriptEntry[] {
  const reads = faults.on({ method: 'GET', path: new RegExp(`^/service/${images.declaration.id}`) });
  let recover: (() => void) | undefined;
  return [
    at(13, 20, () => {
      recover = reads.respond(503, { body: '<h1>503 Service Unavailable</h1>' });
    }),
    at(12, 35, () => recover?.()),
  ];
}

/** Small things done by hand over a day, none of which reached the code. */
function consoleEdits({ marco, priya }: Team): ScriptEntry[] {
  const { id } = www.declaration;
  const content = NORMALISE_VCL.replace('gclid', 'gclid|fbclid').replace(
    'if (req.url.path !~ "^/account") {',
    '# The survey needs its cookie.\nif (req.url.path !~ "^/(account|survey)") {',
  );
  const debugLog = { name: 'debug (temporary)', address: 'logs.example.com', port: 6514, use_tls: true };
  return [
    at(11, 10, () => marco.change(id, { settings: { default_ttl: 60 } }, 'INC-405 stale prices on the home page')),
    at(9, 25, () =>
      priya.change(id, { snippet: [{ name: 'normalise requests', content }] }, 'WEB-2210 keep the survey cookie'),
    ),
    at(6, 50, () => priya.change(id, { 'logging/datadog': [{ name: 'datadog', token: 'FAKE-ROTATED-TOKEN' }] })),
    at(4, 20, () => marco.putItems(id, 'redirects', { '/sale': '/offers/spring' })),
    at(1, 40, () => marco.change(id, { 'logging/syslog': [debugLog] }, 'INC-409 debug logs, remove tomorrow')),
  ];
}

/** A hotfix that should stay: the canary goes from a twentieth of the traffic to over a third. */
function promotedCanary({ priya }: Team): ScriptEntry[] {
  return [
    at(14, 30, () =>
      priya.change(
        search.declaration.id,
        { backend: [{ name: 'canary', weight: 60 }] },
        'INC-402 the other clusters are overloaded',
      ),
    ),
  ];
}

/** Pasted from a chat, with a no-break space that keeps the app from ever matching. */
function pastedSnippet({ marco }: Team): ScriptEntry[] {
  const content = LOCALE_VCL.replace('Example App', 'Example\u00a0App');
  const snippet = [{ name: 'language and layout', content }];
  return [at(7, 55, () => marco.change(helpCentre.declaration.id, { snippet }, 'HELP-731 layout for the app'))];
}

/** The old provider changes a weight by recreating the backend, and state records the lost membership as intended. */
function lostBackend(team: Team): ScriptEntry[] {
  return [at(3, 5, () => team.release(publicApi, (draft) => draft.recreateBackend(API_EAST, { weight: 9 })))];
}

function switchedOffShop({ dana, priya }: Team): ScriptEntry[] {
  const { id } = shopEu.declaration;
  return [
    at(5, 35, () =>
      priya.change(
        id,
        (draft) => draft.remove('header', 'Content-Security-Policy'),
        'INC-407 payment widget is blocked',
      ),
    ),
    at(0, 26, () => dana.rename(id, 'shop-eu-old')),
    at(0, 25, () => dana.deactivate(id)),
  ];
}

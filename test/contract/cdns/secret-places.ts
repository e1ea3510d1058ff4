// Where people put a secret that no schema expects. `put` sets it in the CDN's console, and `path` is where it differs.
import { behavior, pathIs, rule, variable } from '../../../mocks/akamai/trees.ts';
import { action, condition } from '../../../mocks/azure/console/rule-parts.ts';
import { dictionaryItemsResource } from '../../../mocks/fastly/terraform.ts';

function fastly({ account, resources }) {
  const change = (kind, object) => account.change('shop', { [kind]: [{ name: 'edge', ...object }] });
  return {
    resources: () => [...resources(), dictionaryItemsResource(account, 'shop', 'flags')],
    served: () => [
      ...['header', 'healthcheck', 'snippet'].map((kind) => account.object('shop', kind, 'edge')),
      account.items('shop', 'flags'),
    ],
    places: {
      header: {
        path: ['header', 'edge', 'source'],
        put: (secret) => change('header', { type: 'request', action: 'set', dst: 'http.X-Edge', src: `"${secret}"` }),
      },
      name: { path: ['items', 'api_secret'], put: (api_secret) => account.putItems('shop', 'flags', { api_secret }) },
      text: {
        path: ['snippet', 'edge', 'content'],
        put: (secret) =>
          change('snippet', { type: 'miss', content: `# readable\nset bereq.http.X-Api-Key = "${secret}";\n` }),
      },
      set: {
        path: ['healthcheck', 'edge', 'headers'],
        put: (secret) =>
          change('healthcheck', { host: 'example.com', path: '/', headers: [`Authorization: Bearer ${secret}`] }),
      },
    },
  };
}

function akamai({ account, id, resources }) {
  const change = (list, element) =>
    account.change(id, {
      rules(root) {
        if (!root.children.some(({ name }) => name === 'Edge')) root.children.push(rule('Edge'));
        const owner = list === 'variables' ? root : root.children.at(-1);
        const index = owner[list]?.findIndex(({ name }) => name === element.name) ?? -1;
        owner[list] = index < 0 ? [...(owner[list] ?? []), element] : owner[list].with(index, element);
      },
    });
  const header = { action: 'ADD', standardAddHeaderName: 'OTHER', customHeaderName: 'X-Edge' };
  return {
    resources,
    served: () => account.rules(id, 'PRODUCTION'),
    places: {
      header: {
        path: ['rules', 'Edge', 'behaviors', 'modifyOutgoingRequestHeader', 'headerValue'],
        put: (headerValue) => change('behaviors', behavior('modifyOutgoingRequestHeader', { ...header, headerValue })),
      },
      name: {
        path: ['rules', 'variables', 'PMUSER_API_SECRET', 'value'],
        put: (secret) => change('variables', variable('PMUSER_API_SECRET', secret)),
      },
      text: {
        path: ['rules', 'Edge', 'behaviors', 'constructResponse', 'body'],
        put: (secret) => change('behaviors', behavior('constructResponse', { body: `readable?token=${secret}` })),
      },
      set: {
        path: ['rules', 'Edge', 'criteria', 'path', 'values'],
        put: (secret) => change('criteria', pathIs('/open', `/hook?token=${secret}`)),
      },
    },
  };
}

function frontDoor({ account, ids, live, resources }) {
  const [frames, main] = [ids.rule('Security', 'Frames'), ids.endpoint('main')];
  const change = (one) => {
    const actions = [...live(frames).actions.filter(({ name }) => name !== one.name), one];
    account.update(frames, { actions: actions.toSorted((a, b) => a.name.localeCompare(b.name)) });
  };
  return {
    resources,
    served: () => [live(frames), account.get(main).tags],
    places: {
      header: {
        path: ['actions', 'request_header_action', 'X-Edge', 'value'],
        put: (value) =>
          change(action('ModifyRequestHeader', { headerAction: 'Overwrite', headerName: 'X-Edge', value })),
      },
      name: {
        path: ['tags', 'api_secret'],
        put: (api_secret) => account.patch(main, { tags: { api_secret } }),
      },
      text: {
        path: ['actions', 'url_rewrite_action', 'destination'],
        put: (secret) => change(action('UrlRewrite', { sourcePattern: '/', destination: `/readable?token=${secret}` })),
      },
      set: {
        path: ['conditions', 'request_uri_condition', 'match', 'match_values'],
        put: (secret) =>
          account.update(frames, {
            conditions: [condition('RequestUri', 'Equal', ['/open', `/hook?token=${secret}`])],
          }),
      },
    },
  };
}

const PLACES = { Fastly: fastly, Akamai: akamai, 'Front Door': frontDoor };

/** Nothing but its place gives such a secret away. */
const PLANTED = /PLANTED-[\w-]*/g;

export const leaksIn = (shown) => JSON.stringify(shown).match(/.{0,60}PLANTED.{0,20}/g) ?? [];

/** Gives a world a secret in each place, and a state that matches. */
export function withSecrets(world, cdn) {
  const { places, resources, served } = PLACES[cdn](world);
  const plant = (round, names = Object.keys(places)) => {
    for (const name of names) places[name].put(`PLANTED-${name}-${round}`);
    world.clock.advance(60_000);
  };
  plant(1);
  world.writeState(resources());
  world.clock.advance(7_200_000);
  const servedSecrets = () => JSON.stringify(served()).match(PLANTED).toSorted();
  return Object.assign(world, { places, plant, resources, servedSecrets });
}

// Fastly publishes no schema that its API keeps to, so requests and answers are held to its recorded exchanges.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { shapeOf } from '../../mocks/shared/shapes.ts';
import { once } from '../../src/core/collections.ts';
import { parseJson } from '../../src/core/value/json.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { observed, unexcused } from './schema.ts';

const FOLDERS = ['fastly/recorded', 'vendor/fastly/recorded', 'vendor/fastly/recorded/third-party'];

export const recordings = once(() =>
  FOLDERS.flatMap((folder) =>
    readdirSync(join(CORPUS, folder))
      .filter((file) => file.endsWith('.json'))
      .flatMap((file) => corpusJson(`${folder}/${file}`).map((exchange) => ({ ...exchange, file }))),
  ),
);

const NAMED =
  '(?:service|services|version|dictionary|acl|snippet|config|domains|rate-limiters|user|director|backend|entry|item|kv|secret|acls|definitions|integrations|service-authorizations)';
const OF_VERSION = /^(\/service\/\*\/version\/\*\/(?:logging\/[^/]+|(?!logging)[^/]+))\/[^/]+/;

/** Such as "PUT /service/x/version/x/backend/x", with a star for each x. */
export function operationOf({ method, url }) {
  const path = new URL(url).pathname
    .replace(new RegExp(`(/${NAMED})/(?!search$)[^/]+`, 'g'), '$1/*')
    .replace(OF_VERSION, '$1/*');
  return `${method} ${path}`;
}

/** The calls that make, change, list and read one kind of object share its fields. */
const familyOf = (exchange) =>
  operationOf(exchange)
    .replace(/^\w+ /, '')
    .replace(/(?<!^\/service)\/\*$/, '')
    .replace(/.*\/rate-limiters/, 'rate-limiters');

/** For each field, how it is written: its JSON type, or in a form whether a flag is a word or a digit. */
function spellingsOf(type, body) {
  if (!body) return new Map();
  if (type?.includes('json')) return shapeOf(typeof body === 'string' ? parseJson(body) : body);
  const spelling = (value) => (/^(true|false)$/.test(value) ? 'word' : /^[01]$/.test(value) ? 'digit' : 'string');
  return new Map(
    [...new URLSearchParams(body)].map(([key, value]) => [`.${key.replace(/\[.*/, '')}`, new Set([spelling(value)])]),
  );
}

const encodingOf = (type) => (type?.includes('json') ? 'JSON' : 'a form');
const fieldsOf = (body) => new Map([...shapeOf(body)].map(([path, types]) => [path.replace(/^\[\]/, ''), types]));

function add(known, key, shape) {
  const all = known.get(key) ?? new Map();
  for (const [path, types] of shape) all.set(path, new Set([...(all.get(path) ?? []), ...types]));
  known.set(key, all);
}

const evidence = once(() => {
  const [answers, requests, encodings] = [new Map(), new Map(), new Map()];
  for (const exchange of recordings().filter(({ status }) => status < 300)) {
    const { requestContentType: type, requestBody, body, file } = exchange;
    add(answers, familyOf(exchange), fieldsOf(body));
    // The third party's client is from 2018, and sent everything as JSON.
    if (!requestBody || /^details_|^deactivate/.test(file) || !/json|urlencoded/.test(type)) continue;
    add(requests, `${familyOf(exchange)} ${encodingOf(type)}`, spellingsOf(type, requestBody));
    encodings.set(operationOf(exchange), new Set([...(encodings.get(operationOf(exchange)) ?? []), encodingOf(type)]));
  }
  return { answers, requests, encodings };
});

function requestMisfits(exchange) {
  const { answers, requests, encodings } = evidence();
  const type = exchange.request.headers.get('content-type');
  const recorded = encodings.get(operationOf(exchange));
  if (!type || !recorded) return [];
  if (!recorded.has(encodingOf(type))) return [`is sent as ${encodingOf(type)}`];
  const spellings = requests.get(`${familyOf(exchange)} ${encodingOf(type)}`);
  return [...spellingsOf(type, exchange.request.body)].flatMap(([path, [own]]) => {
    const seen = spellings.get(path);
    if (!seen) return answers.get(familyOf(exchange)).has(path) ? [] : [`sends ${path}, which Fastly never had`];
    const isFlag = own === 'word' || (own === 'digit' && seen.has('word'));
    const mayDiffer = encodingOf(type) === 'JSON' ? own === 'null' : !isFlag;
    return seen.has(own) || mayDiffer ? [] : [`sends ${path} as a ${own}`];
  });
}

function answerMisfits(exchange) {
  const recorded = evidence().answers.get(familyOf(exchange));
  if (!recorded || exchange.status >= 300 || exchange.answer.body === undefined) return [];
  const isSeen = (path) => [...recorded.keys()].some((known) => known.startsWith(`${path}.`));
  return [...fieldsOf(exchange.answer.body)].flatMap(([path, types]) => {
    const seen = recorded.get(path);
    // Nothing is known of what is inside a list that was always empty.
    if (!seen)
      return isSeen(path.replace(/\.[^.]+$/, '')) && !path.endsWith('[]')
        ? [`answers ${path}, which Fastly never did`]
        : [];
    const unseen = [...types].filter((type) => type !== 'null' && !seen.has(type));
    const isKnown = path !== '' && [...seen].some((type) => type !== 'null');
    return isKnown ? unseen.map((type) => `answers ${path} as a ${type}`) : [];
  });
}

const EXCEPTIONS = [
  {
    misfit: /^GET \/tls\/(activations|bulk\/certificates) answers \.(links|meta),/,
    reason: 'These two lists were recorded years ago and edited since. The newer recordings of TLS lists have paging.',
  },
  {
    misfit: /(definitions|integrations) answers \.data\[\]\.(config\.site|evaluation_strategy\.ignore_below),/,
    reason: 'It is recorded for a single object, and no recorded list has such a one.',
  },
  {
    misfit: /alerts.* \S*\.(integration_ids\[\]|dimensions\.origins(\[\])?),/,
    reason: 'The provider sends and reads both. The recorded alerts have no integration, and are about domains.',
  },
  {
    misfit: /details answers \.(active_)?version\.\w+\[\]\.\w+, which/,
    reason:
      'The recordings with such objects are years old. Their fields are checked where each has a call of its own.',
  },
  { misfit: /details answers \.active_version\.environments,/, reason: 'It is recorded since, on inactive versions.' },
  { misfit: /details answers \.(active_)?version\.\w+s, which/, reason: 'Of the logs, only two kinds are recorded.' },
  { misfit: /^DELETE .*logging.* answers \.status,/, reason: 'Every recorded deletion of a log answers so.' },
  { misfit: /^GET .*\/services answers \.services,/, reason: "It is in Fastly's API client, and not recorded." },
  {
    misfit: /ngwaf.*configuration sends \.workspace_id,/,
    reason: "Fastly's Go client has it in this request. The recording changes only the ramp.",
  },
];

export function misfitsOf(exchange) {
  const misfits = [...requestMisfits(exchange), ...answerMisfits(exchange)];
  return unexcused(
    misfits.map((misfit) => `${operationOf(exchange)} ${misfit}`),
    EXCEPTIONS,
  );
}

/** The same world, whose test fails if an exchange with Fastly is unlike the recorded ones. */
export function heldToRecordings(createWorld) {
  return async () => {
    const world = await createWorld();
    if (!CORPUS) return world;
    const misfits = new Set();
    const fetch = observed(world.fastly.fetch, (exchange) => {
      for (const misfit of misfitsOf(exchange)) misfits.add(misfit);
    });
    world.restart({ transport: { fetch, clock: world.clock, timeoutMs: 5000 } });
    onTestFinished(() => expect([...misfits]).toEqual([]));
    return world;
  };
}

// Microsoft's schemas and recordings, as the judge of an exchange with Resource Manager.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { shapeOf } from '../../mocks/shared/shapes.ts';
import { once, oncePer } from '../../src/core/collections.ts';
import { type Exception, type Exchange, misfitsOf, unexcused } from './schema.ts';

export const CORPUS = process.env.DRIFTLINE_CORPUS;

export const readCorpus = oncePer(String, (path: string) => JSON.parse(readFileSync(`${CORPUS}/${path}`, 'utf8')));

const filesIn = (folder) => readdirSync(`${CORPUS}/${folder}`).map((file) => `${folder}/${file}`);

export interface Sample {
  name: string;
  method: string;
  url: URL;
  requestBody?: unknown;
  status: number;
  body: unknown;
}

/** Every recorded answer and published example. An example has no address, so its body's id gives it one. */
export const samples = once((): Sample[] => [
  ...filesIn('azure/recorded').flatMap((file) =>
    (readCorpus(file).exchanges ?? []).map(({ request: { method, url, body }, response }, index) => ({
      ...response,
      name: `${file} ${index}`,
      method,
      url: new URL(url),
      requestBody: body,
    })),
  ),
  ...[...filesIn('vendor/azure/recorded'), ...filesIn('vendor/azure/examples')].flatMap((file) =>
    readCorpus(file).map(({ method = 'GET', url, body, ...rest }, index) => {
      const path = () => body.id ?? body.value[0].id.replace(/\/[^/]+$/, '');
      const address = url ?? `https://management.azure.com${path()}?api-version=${/\d{4}-\d\d-\d\d/.exec(file)}`;
      return { ...rest, name: `${file} ${index}`, method, url: new URL(address), body };
    }),
  ),
]);

export const isPoll = ({ pathname }: URL) => /\/operationresults\//i.test(pathname);
export const isLog = ({ pathname }: URL) => /\/Microsoft\.Insights\//i.test(pathname);

/** `microsoft.cdn/profiles/afdendpoints`, for one endpoint or for their list. */
function subjectOf({ pathname }: URL) {
  const [namespace, ...rest] = pathname.toLowerCase().split('/providers/').at(-1).split('/');
  return { type: [namespace, ...rest.filter((_, index) => index % 2 === 0)].join('/'), isList: rest.length % 2 === 1 };
}

export function specificationOf(type: string, version: string) {
  const file = `vendor/azure/schemas/${/^microsoft\.cdn/i.test(type) ? 'cdn' : 'waf'}-${version}.json`;
  return existsSync(`${CORPUS}/${file}`) ? readCorpus(file) : undefined;
}

export function newestVersionOf(type: string): string {
  const family = /^microsoft\.cdn/i.test(type) ? 'cdn' : 'waf';
  return readCorpus(
    filesIn('vendor/azure/schemas')
      .filter((file) => file.includes(`/${family}-`))
      .sort()
      .at(-1),
  ).apiVersion;
}

/** Refuses unknown names, and reports only on the branch that a discriminator picks. */
function closed(schema, $defs, name = '') {
  const { properties, items, oneOf, 'x-discriminator': tag, 'x-known-values': known, ...rest } = schema;
  if (oneOf) {
    const tagOf = ({ $ref }) => $defs[$ref.split('/').at(-1)].properties[tag].const;
    const branches = oneOf.map((branch) => ({
      if: { not: { properties: { [tag]: { const: tagOf(branch) } } } },
      else: branch,
    }));
    return { properties: { [tag]: { enum: oneOf.map(tagOf) } }, required: [tag], allOf: branches };
  }
  const inner = Object.entries(properties ?? {}).map(([key, one]) => [key, closed(one, $defs, key)]);
  return {
    ...(properties && { properties: Object.fromEntries(inner), additionalProperties: false }),
    ...rest,
    ...(items && { items: closed(items, $defs) }),
    // Other enumerations are open, and hold what a user wrote. This one is Driftline's own word.
    ...(name === 'typeName' && known && { enum: known }),
  };
}

const schemaOf = oncePer(
  (type, version) => `${type} ${version}`,
  (type: string, version: string) => {
    const { resources = {}, $defs = {} } = specificationOf(type, version) ?? {};
    const [, resource] = Object.entries(resources).find(([name]) => name.toLowerCase() === type) ?? [];
    const definitions = Object.entries($defs).map(([name, one]) => [name, closed(one, $defs)]);
    return resource && { ...resource, $defs: Object.fromEntries(definitions) };
  },
);

/** The schemas do not say what may be null. */
function withoutNulls(value) {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => item && withoutNulls(item));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, one]) => (one == null ? [] : [[key, withoutNulls(one)]])),
  );
}

function bodyMisfits(url: URL, version: string, body): string[] {
  if (body == null) return [];
  const { type, isList } = subjectOf(url);
  const { value = [undefined], nextLink: _, ...others } = isList ? body : { value: [body] };
  return [
    ...Object.keys(others).map((name) => `/${name} is not in a page`),
    ...value.flatMap((object) => misfitsOf(schemaOf(type, version), withoutNulls(object))),
  ]
    .filter((misfit) => !misfit.endsWith('must match "else" schema'))
    .map((misfit) => `${type} ${misfit}`);
}

/** What Azure itself answers with, although the schema lacks it. A PUT sends it back as it came. */
const undocumented = once(
  () =>
    new Set(
      samples()
        .filter(({ url, status }) => status < 300 && !isPoll(url) && !isLog(url))
        .filter(({ url }) => url.searchParams.get('api-version') <= newestVersionOf(subjectOf(url).type))
        .flatMap(({ url, body }) => bodyMisfits(url, newestVersionOf(subjectOf(url).type), body))
        .filter((misfit) => misfit.endsWith('is not in the schema')),
    ),
);

/** Each place where a body has a name or a type that none of the recorded ones has. */
function shapeMisfits(body: unknown, recorded: readonly unknown[]): string[] {
  const known = recorded.reduce((shape, one) => shapeOf(one, '', shape), new Map());
  return [...shapeOf(body)].flatMap(([path, types]) =>
    [...types].filter((type) => !known.get(path)?.has(type)).map((type) => `${path} is ${type} in no recording`),
  );
}

function recordedLike({ url, status }: Exchange): unknown[] | undefined {
  const reported = readCorpus('azure/recorded/errors.json');
  const bodies = (answers) => answers.map(({ body }) => body);
  if (status >= 400) return bodies([...samples(), ...reported].filter((one) => one.status >= 400));
  if (isLog(url)) return bodies(samples().filter((one) => isLog(one.url)));
  // A failure that is reported with a 200 came in a poll.
  const polls = [...samples().filter((one) => isPoll(one.url)), ...reported.filter((one) => one.status === 200)];
  return isPoll(url) ? bodies(polls) : undefined;
}

const BEYOND_THE_EXAMPLE: Exception[] = [
  { misfit: /^\.nextLink is string/, reason: "The Activity Log's one example has a single page." },
  {
    misfit: /^\.value\[\]\.(claims\.ipaddr|properties\.requestbody) is string/,
    reason: 'Both objects are open maps. The simulator puts in them what Driftline must never keep.',
  },
];

function callMisfits({ method, url, status }: Exchange, version: string): string[] {
  const { type } = subjectOf(url);
  if (isPoll(url)) return [];
  if (isLog(url)) {
    const recorded = samples()
      .find((one) => isLog(one.url))
      .url.searchParams.get('api-version');
    return version === recorded ? [] : [`the Activity Log has no version ${version}`];
  }
  if (!schemaOf(type, version)) return [`${type} has no schema in version ${version}`];
  const { operations } = specificationOf(type, version);
  const isAt = (path) => new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}$`, 'i').test(url.pathname);
  // The WAF's operations are not listed, so the recordings stand in.
  const known = operations
    ? operations.filter((one) => one.method === method && isAt(one.path)).flatMap(({ statuses }) => statuses)
    : samples()
        .filter(
          (one) =>
            one.method === method &&
            isAt(one.url.pathname.replace(/((?:subscriptions|groups|policies)\/)[^/]+/gi, '$1{name}')),
        )
        .map((one) => one.status);
  if (known.length === 0) return [`${method} ${type} is no operation`];
  return status >= 400 || known.includes(status) ? [] : [`${method} ${type} never answers ${status}`];
}

export function misfitsIn(exchange: Exchange): string[] {
  const { url, request, answer } = exchange;
  const version = url.searchParams.get('api-version') ?? '';
  const ofCall = callMisfits(exchange, version);
  if (ofCall.length > 0) return ofCall;
  const judged = (body) => bodyMisfits(url, version, body).filter((misfit) => !undocumented().has(misfit));
  const recorded = recordedLike(exchange);
  return [
    // A request has the name in its path.
    ...judged(request.body && { name: url.pathname.split('/').at(-1), ...request.body }).map(
      (misfit) => `request: ${misfit}`,
    ),
    ...(recorded ? unexcused(shapeMisfits(answer.body, recorded), BEYOND_THE_EXAMPLE) : judged(answer.body)).map(
      (misfit) => `answer: ${misfit}`,
    ),
  ];
}

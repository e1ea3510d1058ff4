// Holds an exchange with one of Akamai's APIs to its published specification.
import { once } from '../../src/core/collections.ts';
import { corpusJson } from '../support/files.ts';
import { type Exchange, type Message, misfitsOf } from './schema.ts';

export const papi = once(() => corpusJson('vendor/akamai/spec/papi.json'));

/** Every property is also checked against these. */
const others = once(() => ['appsec', 'cps'].map((name) => corpusJson(`vendor/akamai/spec/${name}.json`)));

export function operationOf(method: string, pathname: string) {
  const { basePath, operations, errors } = others().find((spec) => pathname.startsWith(spec.basePath)) ?? papi();
  const found = operations.find(
    (one) => one.method === method && new RegExp(`^${basePath}${one.path.replace(/{\w+}/g, '[^/]+')}$`).test(pathname),
  );
  return found && { ...found, errors };
}

/** Such as "GET /groups". */
export function nameOf({ method, path }): string {
  return `${method} ${path.replace(/{\w+}/g, '*')}`;
}

/** By media type. */
export function answersOf(operation, status: number | string) {
  const response = operation.responses[status];
  return (response?.error ? (operation.errors ?? papi().errors)[response.error] : response)?.content;
}

/** Each as "GET /groups answer 200: /groups must be object". */
export function misfitsIn({ method, url, request, status, answer }: Exchange): string[] {
  const operation = operationOf(method, url.pathname);
  if (!operation) return [`${method} ${url.pathname} is not in the specification`];
  const content = answersOf(operation, status);
  const ofAnswer = content ? bodyMisfits(content, answer) : ['no such status is listed'];
  const ofRequest = [...parameterMisfits(operation, url, request.headers), ...requestMisfits(operation, request)];
  return [
    ...ofRequest.map((misfit) => `${nameOf(operation)} request: ${misfit}`),
    ...ofAnswer.map((misfit) => `${nameOf(operation)} answer ${status}: ${misfit}`),
  ];
}

function parameterMisfits({ parameters }, { searchParams }: URL, headers: Headers): string[] {
  const given = { query: searchParams, header: headers };
  const unlisted = [...searchParams.keys()].filter((key) => !parameters.some(({ name }) => name === key));
  const misfits = parameters.flatMap(({ name, in: place, required, schema }) => {
    if (place === 'path') return [];
    const text = given[place].get(name);
    if (text === null) return required ? [`${name} is required`] : [];
    const value = ['boolean', 'integer'].includes(schema.type) ? JSON.parse(text) : text;
    return misfitsOf(schema, value).map((misfit) => `${name} ${misfit}`);
  });
  return [...unlisted.map((name) => `${name} is no parameter`), ...misfits];
}

/** The schemas of requests allow any further key, and a key that Akamai ignores is a mistake all the same. */
function requestMisfits({ request: content }, request: Message): string[] {
  if (!content) return request.body === undefined ? [] : ['it takes no body'];
  const schema = schemaIn(content);
  const keys = [request.body].flat().flatMap((item) => Object.keys(item ?? {}));
  const unlisted = keys.filter((key) => !(key in (schema.items ?? schema).properties));
  return [...bodyMisfits(content, request), ...unlisted.map((key) => `/${key} is not in the schema`)];
}

function bodyMisfits(content, { body }: Message): string[] {
  return misfitsOf(schemaIn(content), body);
}

/** An operation's media types share one schema. */
export function schemaIn(content) {
  return Object.values(content).find(({ schema }) => schema).schema;
}

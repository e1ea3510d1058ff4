import { z } from 'zod';
import { ErrorView } from '../api/views.ts';
import { camelCase } from '../core/text/words.ts';
import type { Route } from './route.ts';

const PARAMETER = /:(\w+)(?:\{.*?\})?/g;
const JSON_TYPE = 'application/json';

/** The routes as an OpenAPI 3.1 document. */
export function openApiOf(routes: readonly Route[]): object {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(PARAMETER, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route, schemas) };
  }
  const Refused = {
    description: 'Why it was refused',
    content: { [JSON_TYPE]: { schema: schemas.refer(ErrorView, 'Error') } },
  };
  return {
    openapi: '3.1.0',
    info: {
      title: 'Driftline',
      version: '1',
      description: 'Instants are epoch milliseconds. Later releases add, and change nothing.',
    },
    // Relative to this document, so that it holds under any sub-path.
    servers: [{ url: '.' }],
    security: [{ token: [] }],
    paths,
    components: {
      schemas: schemas.byName,
      responses: { Refused },
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  };
}

function operationOf({ method, path, summary, role, input, query, output }: Route, schemas: Schemas): object {
  const operationId = camelCase([method.toLowerCase(), ...(path.match(/[a-z]+/g) ?? [])].join('_'));
  const inPath = [...path.matchAll(PARAMETER)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const body =
    method === 'PUT'
      ? { 'application/octet-stream': {} }
      : {
          [JSON_TYPE]: {
            schema: input && method === 'POST' ? schemas.refer(input, `${operationId}Request`) : { type: 'object' },
          },
        };
  const content =
    output instanceof z.ZodType
      ? { [JSON_TYPE]: { schema: schemas.refer(output, `${operationId}Answer`) } }
      : Object.fromEntries(output.map((type) => [type, {}]));
  return {
    operationId,
    summary,
    'x-role': role,
    parameters: [...inPath, ...queryOf(method === 'GET' ? input : query)],
    ...(method !== 'GET' && { requestBody: { required: true, content: body } }),
    responses: { 200: { description: 'Done', content }, default: { $ref: '#/components/responses/Refused' } },
  };
}

function queryOf(input: z.ZodType | undefined): object[] {
  if (!input) return [];
  const schema = jsonSchemaOf(input);
  const forms = schema.anyOf ?? [schema];
  return Object.keys(forms[0]?.properties ?? {}).map((name) => ({
    name,
    in: 'query',
    required: forms.every(({ required }) => required?.includes(name)),
    schema: schema.properties?.[name] ?? { anyOf: forms.map(({ properties }) => properties?.[name]) },
  }));
}

/** As input, an object allows further keys, which a later release may add. */
function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return converted;
}

/** Each schema once, under the name of its first use. */
class Schemas {
  readonly byName: Record<string, unknown> = {};
  readonly #names = new Map<z.ZodType, string>();

  refer(schema: z.ZodType, wanted: string): { $ref: string } {
    const name = this.#names.get(schema) ?? wanted;
    const $ref = `#/components/schemas/${name}`;
    this.#names.set(schema, name);
    // A recursive schema points into itself, which is no longer the document's root.
    this.byName[name] ??= JSON.parse(JSON.stringify(jsonSchemaOf(schema)).replaceAll('"$ref":"#', `"$ref":"${$ref}`));
    return { $ref };
  }
}

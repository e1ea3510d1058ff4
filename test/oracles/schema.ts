// Holds requests and answers to a vendor's JSON Schema.
import { Ajv2020 } from 'ajv/dist/2020.js';

// Vendors' schemas have keywords of their own. Ajv compiles each schema object once.
const ajv = new Ajv2020({ strict: false, allErrors: true, validateFormats: false, validateSchema: false });

/** Each way in which a value departs from a schema, such as "/items/N/status must be string". N is any index. */
export function misfitsOf(schema: object, value: unknown): string[] {
  const validate = ajv.compile(schema);
  if (validate(value)) return [];
  const misfits = (validate.errors ?? []).map(({ instancePath, message, params }) => {
    const place = instancePath.replace(/\/\d+(?=\/|$)/g, '/N');
    const extra = params.additionalProperty ?? params.unevaluatedProperty;
    return extra === undefined ? `${place || '/'} ${message}` : `${place}/${extra} is not in the schema`;
  });
  return [...new Set(misfits)];
}

/** A misfit that is the schema's fault, with the evidence for that. */
export interface Exception {
  misfit: RegExp;
  reason: string;
}

export function unexcused(misfits: readonly string[], exceptions: readonly Exception[]): string[] {
  return [...new Set(misfits)].filter((one) => !exceptions.some(({ misfit }) => misfit.test(one)));
}

/** One request and its answer. A body is parsed if it is JSON, and undefined if it is empty. */
export interface Exchange {
  method: string;
  url: URL;
  request: Message;
  status: number;
  answer: Message;
}

export interface Message {
  headers: Headers;
  body: unknown;
}

type Fetch = (request: Request) => Promise<Response>;

/** The same `fetch`, which also shows each exchange to `observe`. */
export function observed(fetch: Fetch, observe: (exchange: Exchange) => void): Fetch {
  return async (sent) => {
    const request = await messageOf(sent);
    const response = await fetch(sent);
    const answer = await messageOf(response);
    observe({ method: sent.method, url: new URL(sent.url), request, status: response.status, answer });
    return response;
  };
}

async function messageOf(message: Request | Response): Promise<Message> {
  const { headers } = message;
  const text = await message.clone().text();
  if (text === '') return { headers, body: undefined };
  return { headers, body: headers.get('content-type')?.includes('json') ? JSON.parse(text) : text };
}

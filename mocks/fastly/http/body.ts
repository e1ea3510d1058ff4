import { badRequest } from '../errors.ts';
import { metadataOfArchive } from '../rules/packages.ts';
import { type Input, isInput, type Values } from '../schema/fields.ts';

export interface Body {
  readonly text: string;
  readonly upload?: Values;
}

/** A package is unpacked here, since a handler cannot wait. */
export async function readBody(request: Request): Promise<Body> {
  if (!request.headers.get('content-type')?.startsWith('multipart/')) return { text: await request.text() };
  const file = (await request.formData().catch(() => undefined))?.get('package');
  return { text: '', upload: file instanceof Blob ? await metadataOfArchive(file) : undefined };
}

export function parseBody(contentType: string | null, body: string): Input {
  if (body === '') return {};
  if (contentType?.includes('json')) return parseJson(body);
  if (contentType?.includes('x-www-form-urlencoded')) return parseForm(body);
  throw badRequest('The body must be a form or JSON');
}

function parseJson(body: string): Input {
  try {
    const input: unknown = JSON.parse(body);
    if (isInput(input)) return input;
  } catch {
    // Refused below, like any other body that is not an object.
  }
  throw badRequest('The body is not a JSON object');
}

/** `key[]=a&key[]=b` is a list, and `key[part]=a` an object. */
function parseForm(body: string): Input {
  const form = new URLSearchParams(body);
  const input = new Map<string, unknown>();
  for (const [field, value] of form) {
    const [, key = field, part] = /^(.+)\[(.*)\]$/.exec(field) ?? [];
    const siblings = input.get(key);
    if (part === undefined) input.set(key, value);
    else if (part === '') input.set(key, form.getAll(field));
    else input.set(key, { ...(isInput(siblings) && siblings), [part]: value });
  }
  return Object.fromEntries(input);
}

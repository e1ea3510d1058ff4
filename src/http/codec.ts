// How a CDN's bodies are written and read. Everything beyond this file sees decoded values.
import { parseJson } from '../core/value/json.ts';
import type { Bytes } from './exchange.ts';

export interface Content {
  /** As pairs where a key repeats. */
  form?: Record<string, string> | [string, string][];
  json?: unknown;
}

export function encode({ form, json }: Content): { body?: string; headers: Record<string, string> } {
  const body = form ? String(new URLSearchParams(form)) : json === undefined ? undefined : JSON.stringify(json);
  const type = body && { 'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json' };
  return { body, headers: { accept: 'application/json', ...type } };
}

/** Undefined when it is not JSON. */
export function decode(bytes: Bytes): unknown {
  return parseJson(new TextDecoder().decode(bytes));
}

// What a write has made, from its answer. An answer that does not say leaves the outcome unclear.

import { z } from 'zod';
import { isObject } from '../../../core/value/json.ts';
import { type Answer, NoAnswer } from '../../../http/exchange.ts';
import { bareId } from '../ids.ts';
import { bodyOf } from './errors.ts';

export function versionIn(answer: Answer): number {
  return Number(madeBy(answer, 'create a version', 'versionLink', /\/versions\/(\d+)/, 'new version'));
}

export function activationIn(answer: Answer, what: string): string {
  return bareId(madeBy(answer, what, 'activationLink', /\/activations\/([\w-]+)/, 'activation'));
}

export function bucketChangeIn(answer: Answer, what: string): string {
  return bareId(madeBy(answer, what, 'activationId', /(.+)/, 'activation'));
}

function madeBy(answer: Answer, what: string, key: string, pattern: RegExp, noun: string): string {
  const body = bodyOf(answer, z.unknown(), what);
  const text = isObject(body) ? body[key] : undefined;
  const id = typeof text === 'string' ? pattern.exec(text)?.[1] : undefined;
  if (!id) throw new NoAnswer(`Akamai's answer did not name the ${noun}.`);
  return id;
}

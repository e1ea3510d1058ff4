// A world in which the specification judges every request of the product, and every answer of the simulator.
import { expect, onTestFinished } from 'vitest';
import { createAkamaiWorld } from '../providers/akamai/world.ts';
import { CORPUS } from '../support/files.ts';
import { EXCEPTIONS } from './akamai-exceptions.ts';
import { misfitsIn } from './akamai-spec.ts';
import { type Exchange, observed, unexcused } from './schema.ts';

export function createJudgedWorld(options = {}) {
  if (!CORPUS) return createAkamaiWorld(options);
  // Judged at the end, since compiling a schema would count against a call's time-out.
  const exchanges: Exchange[] = [];
  onTestFinished(() => {
    expect(exchanges).not.toEqual([]);
    expect(unexcused(exchanges.flatMap(misfitsIn), EXCEPTIONS)).toEqual([]);
  });
  return createAkamaiWorld({ ...options, wrapFetch: (fetch) => observed(fetch, (one) => exchanges.push(one)) });
}

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { JsonObject } from '../../core/value/json.ts';
import { statesMatching, statesUnder } from '../../sources/file/find-states.ts';

/**
 * Adds the current folder as a source if it holds a state, in place of the file sources that it covers.
 * `doctor` fails a source that has no state of its own. `pointer` is the record of this folder's backend.
 */
export async function withLocalStates(sources: readonly JsonObject[], pointer: string): Promise<JsonObject[]> {
  const here = await statesUnder(process.cwd());
  // Terraform leaves an empty file behind when it moves a state to a backend.
  const isState = (path: string): boolean =>
    path.endsWith('.tfstate') && resolve(path) !== resolve(pointer) && statSync(path).size > 0;
  if (!here.some(isState)) return [...sources];

  const covered = new Set(here);
  const kept: JsonObject[] = [{ type: 'file', path: '.' }];
  for (const source of sources) {
    if (source.path === '.') continue;
    const states = source.type === 'file' ? await statesMatching(String(source.path), process.cwd()) : [];
    if (states.length === 0 || states.some((state) => !covered.has(state))) kept.push(source);
  }
  return kept;
}

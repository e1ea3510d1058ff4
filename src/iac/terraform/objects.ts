import { count } from '../../core/text/words.ts';
import type { Instance } from '../../core/value/resource.ts';
import type { StateDocument } from '../document.ts';

/** A remote object that a state tracks. An address has one current object at most, and any number of deposed ones. */
export interface TrackedObject extends Instance {
  dependsOn?: string[];
  isTainted?: boolean;
  isDeposed?: boolean;
}

const TAINTED = 'It is tainted, so the next apply replaces it.';
const DEPOSED = 'An unfinished replacement left a deposed object, which may still exist and is not compared.';

export function currentObjects(objects: readonly TrackedObject[]): Pick<StateDocument, 'instances' | 'warnings'> {
  const deposed = new Set(objects.filter(({ isDeposed }) => isDeposed).map(({ address }) => address));
  const instances = objects
    .filter(({ isDeposed }) => !isDeposed)
    .map(({ address, type, attributes, marks, isTainted }) => {
      const notes = [...(isTainted ? [TAINTED] : []), ...(deposed.has(address) ? [DEPOSED] : [])];
      return { address, type, attributes, marks, notes };
    });
  for (const { address } of instances) deposed.delete(address);
  const orphans = `An unfinished replacement left ${count(deposed.size, 'resource')} with only a deposed object, which is not compared.`;
  return { instances, warnings: deposed.size > 0 ? [orphans] : [] };
}

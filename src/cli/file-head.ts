import { closeSync, constants, openSync, readSync } from 'node:fs';
import { formOf } from '../core/file-form.ts';

/** What a file of any size is, by how it begins. Undefined if it cannot be read. */
export function formAt(path: string): string | undefined {
  let descriptor: number | undefined;
  try {
    // A pipe that has been read would wait for another writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const head = new Uint8Array(4096);
    return formOf(head.subarray(0, readSync(descriptor, head, { position: 0 })));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

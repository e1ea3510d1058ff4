import { setFlagsFromString } from 'node:v8';

/** On a large machine V8 lets garbage reach three times what is in use, which is most of a large scan's memory. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=50');
}

// What the parser's thread answers. Errors lose their class between threads, and one large message stalls its reader.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Failure } from '../core/failure.ts';
import type { ParsedState } from '../engine/states/parse-state.ts';
import { Unfinished } from '../iac/unfinished.ts';

/** A slice of a list, as JSON. */
type Batch = Uint8Array<ArrayBuffer>;

export type Answer =
  | { kind: 'parsed'; rest: Omit<ParsedState, 'resources' | 'unsupported'>; resources: Batch[]; unsupported: Batch[] }
  | { kind: 'unfinished' | 'refused'; message: string }
  | { kind: 'bug'; error: unknown };

const BATCH_CHARACTERS = 500_000;

export function packState({ resources, unsupported, ...rest }: ParsedState): Answer {
  return { kind: 'parsed', rest, resources: toBatches(resources), unsupported: toBatches(unsupported) };
}

export function packError(error: unknown): Answer {
  if (!(error instanceof Failure)) return { kind: 'bug', error };
  return { kind: error instanceof Unfinished ? 'unfinished' : 'refused', message: error.message };
}

export function buffersOf(answer: Answer): ArrayBuffer[] {
  return answer.kind === 'parsed' ? [...answer.resources, ...answer.unsupported].map(({ buffer }) => buffer) : [];
}

export async function unpack(answer: Answer): Promise<ParsedState> {
  if (answer.kind === 'bug') throw answer.error;
  if (answer.kind !== 'parsed') throw new (answer.kind === 'unfinished' ? Unfinished : Failure)(answer.message);
  return {
    ...answer.rest,
    resources: await fromBatches(answer.resources),
    unsupported: await fromBatches(answer.unsupported),
  };
}

function toBatches(list: readonly unknown[]): Batch[] {
  const batches: Batch[] = [];
  let text = '';
  for (const [index, item] of list.entries()) {
    text += `${text && ','}${JSON.stringify(item)}`;
    if (text.length < BATCH_CHARACTERS && index < list.length - 1) continue;
    batches.push(new TextEncoder().encode(`[${text}]`));
    text = '';
  }
  return batches;
}

async function fromBatches<T>(batches: readonly Batch[]): Promise<T[]> {
  const list: T[] = [];
  for (const batch of batches) {
    list.push(...JSON.parse(new TextDecoder().decode(batch)));
    await nextTurn();
  }
  return list;
}

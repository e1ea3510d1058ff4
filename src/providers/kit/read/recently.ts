import { Failure } from '../../../core/failure.ts';
import type { ReadContext } from './reader.ts';

/** For a check: all services share one read every few minutes, and only a person's refresh asks sooner. */
export async function readRecently<T extends object>(
  key: string,
  read: () => Promise<T>,
  { cache, priority, purpose, once }: ReadContext,
): Promise<T> {
  const isDue = priority === 'refresh' && purpose !== 'reread';
  const { value, fault } = await once(`recent ${key}`, () => cache.occasionally(key, '', read, isDue));
  if (fault || !value) throw new Failure(fault);
  return value;
}

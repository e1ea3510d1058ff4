// Reads contents that no state manages, as cheaply as their API allows.

import type { Container, ContentsReading, UnmanagedContents } from '../../../core/episode/contents.ts';
import { canonicalJson, type JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { isBlank, keysAt } from '../../../core/value/value.ts';
import type { Reader } from '../../../http/gateway.ts';
import { againIf } from './again.ts';
import type { ReadContext } from './reader.ts';

/** Of a longer list, only that it has changed is told. */
const MOST_ELEMENTS = 1000;

/** Both answer undefined when the CDN says that it does not exist. */
export interface ContentsSource extends Container {
  /** Where one call tells whether anything has changed. */
  peek?(http: Reader): Promise<{ digest: string; size: number; changedAt?: number } | undefined>;
  /** It may stop after `limit` elements. Left out where the CDN does not reveal them. */
  read?(http: Reader, limit: number): Promise<{ values: JsonObject; changedAt?: number } | undefined>;
}

export function unmanagedContents(source: ContentsSource, open: () => ReadContext): UnmanagedContents {
  const { key, label, owner, table } = source;
  return { key, label, owner, table, read: (lastDigest, onCall) => read(source, open(), lastDigest, onCall) };
}

async function read(
  source: ContentsSource,
  context: ReadContext,
  lastDigest: string | undefined,
  onCall: () => void,
): Promise<ContentsReading | undefined> {
  const { mask } = context;
  const get: Reader['get'] = (...request) => {
    onCall();
    return context.http.get(...request);
  };
  // A plain hash of a short secret could be guessed.
  const keyed = (text: string): string => (mask(text) || undefined)?.digest ?? '';
  const peeked = await source.peek?.({ get });
  if (source.peek && !peeked) return undefined;
  const glance = peeked && { digest: keyed(peeked.digest), changedAt: peeked.changedAt };
  if (glance && (glance.digest === lastDigest || peeked.size > MOST_ELEMENTS || !source.read)) return glance;

  const readWhole = async (): Promise<ContentsReading | undefined> => {
    const live = await source.read?.({ get }, MOST_ELEMENTS + 1);
    if (!live) return undefined;
    const fields = normalise(source.table, live.values, { side: 'live', mask });
    const isCut = Object.values(fields.entries).some((field) => keysAt(field).length > MOST_ELEMENTS);
    const own = { digest: keyed(canonicalJson(fields)), changedAt: live.changedAt };
    return { ...(glance ?? own), fields: isCut ? undefined : fields };
  };
  const isNewlyEmpty = (reading: ContentsReading | undefined): boolean =>
    reading?.fields !== undefined &&
    reading.digest !== lastDigest &&
    Object.values(reading.fields.entries).every(isBlank);
  return againIf(readWhole, isNewlyEmpty);
}

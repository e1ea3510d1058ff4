import type { Cause } from '../episode/episode.ts';
import { quoted, utcMinute } from '../text/words.ts';

/** Such as `By dana in v4, 2026-03-01 14:05 UTC: “INC-412 shed video”`, with what of that is known. */
export function bylineOf({ at, by, version, note }: Partial<Cause>): string {
  const who = by ? `By ${by}` : 'Author unknown';
  const when = at === undefined ? '' : `, ${utcMinute(at)}`;
  return `${who}${version ? `${by ? '' : ','} in ${version}` : ''}${when}${note ? `: ${quoted(note)}` : ''}`;
}

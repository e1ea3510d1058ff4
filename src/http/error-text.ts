import { redact } from '../core/secrets/placeholder.ts';

const LONGEST = 160;

/**
 * A CDN's own error text, made safe to store and show. CDNs echo what they were sent, so later lines,
 * quoted text and anything shaped like a key are left out.
 */
export function maskErrorText(text: string): string {
  const [firstLine = ''] = text.trim().split(/[\r\n]/, 1);
  return redact(firstLine.slice(0, 16 * LONGEST), '…')
    .replace(/(?<!\w)(['"`]).*\1/g, '$1…$1')
    .replace(/\S{16,}/g, (word) => (/^[a-z_]+[.,:]?$/i.test(word) && word.length < 24 ? word : '…'))
    .slice(0, LONGEST);
}

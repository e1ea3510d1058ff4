import { fileAndLine } from '../../../core/code/location.ts';
import type { Message } from '../../../core/episode/notification.ts';
import { shortened } from '../../../core/text/words.ts';

const LINK_TEXT_LIMIT = 150;

export interface Envelope {
  message: Message;
  /** To the dashboard. It never holds the access token. */
  link: string;
  sentAt: number;
}

/** One line that no chat takes for a mention, a link or a template, even where it reads markup in plain text. */
export function inert(text: string, limit: number): string {
  const line = text
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/:(?=\/\/)|\](?=\()|\{(?=\{)|@(?=channel|here|everyone)/gi, '$&\u200B');
  return shortened(line, limit);
}

export function linkText({ type, page }: Message): string {
  if (type === 'approval-requested') return 'Review the repair';
  return page.startsWith('/services/') ? 'Open the diff' : 'Open Driftline';
}

/** To the line behind the worst of its news that has one at a repository's host. */
export function codeLinks({ changes = [] }: Message): { href: string; text: string }[] {
  const location = changes.find((change) => change.location?.url)?.location;
  return location?.url ? [{ href: location.url, text: inert(`Open ${fileAndLine(location)}`, LINK_TEXT_LIMIT) }] : [];
}

export function toneOf({
  type,
  severity,
  stillOpen = 0,
}: Message): 'clear' | 'unknown' | 'info' | 'warning' | 'critical' {
  if (type === 'recovered' || (type === 'resolved' && stillOpen === 0)) return 'clear';
  if (type === 'unknown') return 'unknown';
  if (type === 'resolved' || severity === 'info') return 'info';
  return severity === 'critical' ? 'critical' : 'warning';
}

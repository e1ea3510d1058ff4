import type { Message } from '../../../core/episode/notification.ts';
import { shortened } from '../../../core/text/words.ts';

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

export function isAllClear({ type, stillOpen = 0 }: Message): boolean {
  return type === 'recovered' || (type === 'resolved' && stillOpen === 0);
}

/** A message can wait for hours, so it says when it was true. */
export function timeOf({ at }: Message): string {
  return `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

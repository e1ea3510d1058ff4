// Block Kit for an incoming webhook. Only the link is mrkdwn: all that comes from a configuration is plain text.
import type { Message } from '../../../core/episode/notification.ts';
import { type Envelope, inert, isAllClear, linkText, timeOf } from './envelope.ts';

const HEADER_LIMIT = 150;
const SECTION_LIMIT = 3000;

export function slackBody({ message, link }: Envelope): object {
  const { title, lines } = message;
  const heading = inert(`${markOf(message)} ${title}`, HEADER_LIMIT);
  const lineLimit = Math.floor(SECTION_LIMIT / lines.length) - 1;
  const details = lines.map((line) => inert(line, lineLimit)).join('\n');
  const footer = `<${link}|${linkText(message)}> · ${timeOf(message)}`;
  return {
    text: heading.replaceAll('&', '&amp;'),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: 'header', text: plain(heading) },
      ...(details ? [{ type: 'section', text: plain(details) }] : []),
      { type: 'section', text: { type: 'mrkdwn', text: footer, verbatim: true } },
    ],
  };
}

function plain(text: string): object {
  return { type: 'plain_text', text, emoji: false };
}

function markOf(message: Message): string {
  if (isAllClear(message)) return '✅';
  if (message.type === 'unknown') return '❓';
  if (message.type === 'resolved' || message.severity === 'info') return 'ℹ️';
  return message.severity === 'critical' ? '🚨' : '⚠️';
}

// Block Kit for an incoming webhook. Only the link is mrkdwn: all that comes from a configuration is plain text.

import { utcMinute } from '../../../core/text/words.ts';
import { type Envelope, inert, linkText, toneOf } from './envelope.ts';

const HEADER_LIMIT = 150;
const SECTION_LIMIT = 3000;
const MARKS = { clear: '✅', unknown: '❓', info: 'ℹ️', warning: '⚠️', critical: '🚨' };

export function slackBody({ message, link }: Envelope): object {
  const { title, lines } = message;
  const heading = inert(`${MARKS[toneOf(message)]} ${title}`, HEADER_LIMIT);
  const lineLimit = Math.floor(SECTION_LIMIT / lines.length) - 1;
  const details = lines.map((line) => inert(line, lineLimit)).join('\n');
  const footer = `<${link}|${linkText(message)}> · ${utcMinute(message.at)}`;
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

// Block Kit for an incoming webhook. Only the links are mrkdwn: all that comes from a configuration is plain text.

import { utcMinute } from '../../../core/text/words.ts';
import { codeLinks, type Envelope, inert, linkText, toneOf } from './envelope.ts';

const HEADER_LIMIT = 150;
const SECTION_LIMIT = 3000;
const MARKS = { clear: '✅', unknown: '❓', info: 'ℹ️', warning: '⚠️', critical: '🚨' };

export function slackBody({ message, link }: Envelope): object {
  const { title, lines } = message;
  const heading = inert(`${MARKS[toneOf(message)]} ${title}`, HEADER_LIMIT);
  const lineLimit = Math.floor(SECTION_LIMIT / lines.length) - 1;
  const details = lines.map((line) => inert(line, lineLimit)).join('\n');
  const footer = [`<${link}|${linkText(message)}>`, ...codeLinks(message).map(asLink), utcMinute(message.at)].join(
    ' · ',
  );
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

/** A file's name can hold anything, and must not end the link. */
function asLink({ href, text }: { href: string; text: string }): string {
  return `<${href.replace(/[<>|\s]/g, encodeURIComponent)}|${text}>`.replaceAll('&', '&amp;');
}

function plain(text: string): object {
  return { type: 'plain_text', text, emoji: false };
}

// An Adaptive Card for a Workflows webhook. Its text is in TextRuns, which unlike TextBlocks are not Markdown.

import { utcMinute } from '../../../core/text/words.ts';
import { codeLinks, type Envelope, inert, linkText, toneOf } from './envelope.ts';

/** A message's lines are few, so this keeps a card under Teams' 28 KB in any script. */
const LINE_LIMIT = 400;
const COLOURS = { clear: 'Good', unknown: 'Warning', info: 'Default', warning: 'Warning', critical: 'Attention' };

export function teamsBody({ message, link }: Envelope): object {
  const card = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    msteams: { width: 'Full' },
    body: [
      paragraph(message.title, { size: 'Medium', weight: 'Bolder', color: COLOURS[toneOf(message)] }),
      ...message.lines.map((line) => paragraph(line)),
      paragraph(utcMinute(message.at), { size: 'Small', isSubtle: true }),
    ],
    actions: [{ href: link, text: linkText(message) }, ...codeLinks(message)].map(({ href, text }) => ({
      type: 'Action.OpenUrl',
      title: text,
      url: href,
    })),
  };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content: card }],
  };
}

function paragraph(text: string, style: object = {}): object {
  return { type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: inert(text, LINE_LIMIT), ...style }] };
}

// What a request says to its reviewer, in Markdown.
import type { CodeLocation } from '../../../core/code/code.ts';
import { groupBy } from '../../../core/collections.ts';
import { type Difference, describeDifference, formatPath } from '../../../core/diff/difference.ts';
import type { Cause } from '../../../core/episode/episode.ts';
import { redact } from '../../../core/secrets/placeholder.ts';
import { codeSpan } from '../../../core/text/markdown.ts';
import { count, shortened, utcMinute } from '../../../core/text/words.ts';
import type { Asker } from './draft.ts';

/** With these, a description stays within the 65,536 characters that GitHub takes. */
const MOST_LISTED = 25;
const LONGEST_TEXT = 250;
const LONGEST_REASON = 2000;
const LONGEST_NAME = 80;

export interface Described {
  address: string;
  difference: Difference;
  cause?: Cause;
  firstSeenAt?: number;
}

export interface FellBack extends Described {
  reason: string;
  location?: CodeLocation;
  instances?: readonly string[];
}

interface Keep {
  name: string;
  kept: readonly Described[];
  fellBack: readonly FellBack[];
  link?: string;
}

export function describeKeep({ name, kept, fellBack, link }: Keep, asker?: Asker): string {
  const changes = groupBy(kept.slice(0, MOST_LISTED), bylineOf);
  return paragraphs(
    `${literal(name)} was changed at its CDN. This makes the code ask for what is live, so that the next apply keeps it.`,
    askedBy(asker),
    '### What changed',
    ...[...changes].flatMap(([byline, own]) => [byline, list(own.map(describeKept))]),
    andMore(kept),
    fellBack.length > 0 && '### Not in this request\n\nThese need an edit by hand, or the next apply undoes them.',
    list(fellBack.slice(0, MOST_LISTED).map(describeFallback)),
    andMore(fellBack),
    footer(link),
  );
}

interface Importing {
  name: string;
  state: string;
  module: string;
  addresses: readonly string[];
  note?: string;
  link?: string;
}

export function describeImport({ name, state, module, addresses, note, link }: Importing, asker?: Asker): string {
  return paragraphs(
    `${literal(name)} is in no state. This adds import blocks that bring it into ${literal(state)}.`,
    askedBy(asker),
    list(addresses.slice(0, MOST_LISTED).map((address) => literal(address))),
    andMore(addresses),
    note && literal(note),
    '### Before merging',
    'The resources have no code yet, so a plain plan fails until this is done. It needs Terraform 1.5 or later, or OpenTofu.',
    [
      `1. On this branch, run \`terraform plan -generate-config-out=generated.tf\` in ${literal(module || '.')}.`,
      '2. Read `generated.tf`, put variables in place of its secrets, and commit it.',
      '3. Plan again. It should import, and neither change nor destroy anything.',
    ].join('\n'),
    footer(link),
  );
}

/** A title is also a commit's subject, where a host reads mentions and `fixes #1`, and nothing can be escaped. */
export function nameInTitle(name: string): string {
  return shortened(
    redact(name)
      .replace(/[^\p{L}\p{N}._-]+/gu, ' ')
      .trim(),
    LONGEST_NAME,
  );
}

function bylineOf({ cause, firstSeenAt }: Described): string {
  if (!cause) return `Author unknown${firstSeenAt === undefined ? '' : `, first seen ${utcMinute(firstSeenAt)}`}:`;
  const { by, version, at, note } = cause;
  const who = by ? `By ${literal(by)}` : 'Author unknown';
  return `${who}${version ? `, in ${literal(version)}` : ''}, ${utcMinute(at)}${note ? `, with the note ${literal(note)}` : ''}:`;
}

function describeKept({ address, difference }: Described): string {
  if (difference.path.length === 0) return `${literal(address)} was deleted`;
  return `${literal(describeDifference(difference))} in ${literal(address)}`;
}

function describeFallback({ address, difference, reason, location, instances = [] }: FellBack): string {
  const where = location ? ` at ${literal(`${location.file}:${location.line}`)}` : '';
  const why = instances.length > 0 ? `${reason} Instances: ${instances.join(', ')}.` : reason;
  return `${literal(formatPath([address, ...difference.path]))}${where}: ${literal(why)}`;
}

function askedBy(asker: Asker | undefined): string | undefined {
  if (!asker) return undefined;
  return `Asked for by ${literal(asker.askedBy)}${asker.reason ? `: ${literal(asker.reason, LONGEST_REASON)}` : '.'}`;
}

/** Only a code span is inert on every host: outside one, GitLab and Gitea find references even in escaped text. */
function literal(text: string, longest = LONGEST_TEXT): string {
  const line = redact(text).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ');
  // GitHub and GitLab look for "closes #1" in the raw text.
  return codeSpan(
    shortened(line.replace(/\b((?:clos|fix|resolv|implement)\w*:? +)(?=\S*[#/]\d)/gi, '$1\u200B'), longest) || ' ',
  );
}

function footer(link: string | undefined): string {
  const see = link ? ` [See it in the dashboard](<${link}>).` : '';
  return `---\n\nOpened by Driftline.${see} Asking again there replaces this description.`;
}

function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

function andMore({ length }: readonly unknown[]): string | false {
  return length > MOST_LISTED && `And ${count(length - MOST_LISTED, 'other')}.`;
}

function paragraphs(...parts: (string | false | undefined)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

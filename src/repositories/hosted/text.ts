// What is posted to a host. Callers escape users' text as Markdown; this deals with what a host does beyond Markdown.
import { shortened } from '../../core/text/words.ts';

const ZERO_WIDTH = '\u200b';
/** Hosts allow 255, and a reviewer may mark it as a draft. */
const LONGEST_TITLE = 240;
const CUT = '_The end is left out, because it is too long to post._\n\n';

/** A title is also a commit's subject, where it could mention someone, close an issue or skip the pipeline. */
export function safeTitle(title: string): string {
  const line = title.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const inert = line.replace(/@(?=\w)|[#!](?=\d)|\[(?=(skip|ci|no|actions)\b)|^(?=\/)/gi, `$&${ZERO_WIDTH}`);
  return shortened(inert, LONGEST_TITLE).toWellFormed();
}

/** GitLab runs a line that starts with a slash, such as `/merge`, as a command of the token's user. */
export function safeMarkdown(markdown: string, longest: number): string {
  const text = markdown.trim().replace(/^\//gm, `${ZERO_WIDTH}/`).toWellFormed();
  if (text.length <= longest) return text;
  // Between lines, so that no code span is left open. The note goes first, since a code block may be.
  return CUT + text.slice(0, Math.max(0, text.lastIndexOf('\n', longest - CUT.length)));
}

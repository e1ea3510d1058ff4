// Code holds secrets in clear. This finds them in a file's text, which need not parse.
import { credentialsIn, randomWordsIn, type Span } from '../../core/secrets/credentials.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { placeholder, replaceSpans } from '../../core/secrets/placeholder.ts';
import { saysSecret } from '../../core/secrets/secret-names.ts';
import { canonicalJson, parseJson } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { isGroup, isSecret, type Value } from '../../core/value/value.ts';
import type { Code } from '../../hcl/trace/code.ts';

export interface SecretClues {
  /** Every root that may read the files, since any of them can call a variable sensitive. */
  codes: readonly Pick<Code, 'files'>[];
  /** What states hold as a secret is one in code too, however it is named there. */
  resources: readonly Resource[];
  mask: Mask;
}

/** As many as a placeholder has. */
const DIGITS = 8;
const QUOTED = /"((?:[^"\\\n]|\\.)*)"/dg;
const HEREDOC = /<<-?([\w-]+)\r?\n([\s\S]*?)^[ \t]*\1\r?$/dgm;
const LIST = /\[((?:\s*"(?:[^"\\\n]|\\.)*"(?:\s*,)?)+)\s*\]/dg;
const WORD = /[^\s"'\\,;]+/dg;
/** Some header in a fleet is "1" or "true". Masking every such word would hide weights, and give that header away. */
const COMMONPLACE = /^(?:\d{1,3}|true|false)$/;
/** A block or an assignment at the top of a file, up to the next. */
const VARIABLE = /^variable\s+"?([\w-]+)"?(.*(?:\r?\n(?![a-z#/]).*)*)/dgm;
const ASSIGNMENT = /^([\w-]+)[ \t]*=(.*(?:\r?\n(?![\w-]+[ \t]*=).*)*)/dgm;
/** An argument of a module, say: a heredoc, or all that is indented further. It consumes no value, so inner ones match too. */
const ARGUMENT =
  /^([ \t]+)([\w-]+)[ \t]*=(?=([ \t]*<<-?([\w-]+)\r?\n[\s\S]*?^[ \t]*\4\r?$|.*(?:\r?\n(?:\1[ \t].*|(?=\r?\n)))*))/dgm;
const JSON_ASSIGNMENT = /"([\w-]+)"\s*:\s*("(?:[^"\\\n]|\\.)*"|\[[^\]]*\]|\{[^}]*\})/dg;
const MARKED = /\bsensitive\(([^\n]*)/dg;

/** Gives a file's text with a placeholder for each secret, and each line where it was. */
export function codeMasker({ codes, resources, mask }: SecretClues): (text: string) => string {
  const digests = new Set(resources.flatMap(({ fields }) => digestsIn(fields)));
  const digestOf = (text: string): string | undefined => (mask(text) || undefined)?.digest.slice(0, DIGITS);
  const isKnown = (text: string): boolean => digests.has(digestOf(text) ?? '');
  const texts = new Set(codes.flatMap(({ files }) => [...files.values()].map(({ text }) => text)));
  const variables = [...texts].flatMap((text) => [...text.matchAll(VARIABLE)]);
  const sensitive = new Set(
    variables.flatMap(([, name, body = '']) => (/\bsensitive\s*=\s*true/.test(body) ? [name] : [])),
  );
  const isSecretName = (name = ''): boolean => sensitive.has(name) || saysSecret(name);

  return (text) => {
    const where = (
      pattern: RegExp,
      group: number,
      isWanted: (found: string, match: RegExpExecArray) => boolean,
    ): Span[] =>
      [...text.matchAll(pattern)].flatMap((match) =>
        isWanted(match[group] ?? '', match) ? [spanOf(match, group)] : [],
      );
    const named = [VARIABLE, ASSIGNMENT, JSON_ASSIGNMENT].flatMap((pattern) =>
      where(pattern, 2, (_, [, name]) => isSecretName(name)),
    );
    const passed = sensitive.size > 0 ? where(ARGUMENT, 3, (_, [, , name]) => sensitive.has(name)) : [];
    const lists = where(LIST, 1, (items) => spellingsOf(items).some(isKnown));
    const spans: Span[] = [
      ...credentialsIn(text),
      ...randomWordsIn(text),
      ...(isKnown(text) ? [[0, text.length] as const] : []),
      ...where(QUOTED, 1, (quoted) => isKnown(unquoted(quoted)) || hidesCredential(quoted)),
      ...where(HEREDOC, 2, (body) => [body, body.trim(), body.replace(/^[ \t]+/gm, '')].some(isKnown)),
      ...(digests.size > 0 ? where(WORD, 0, (word) => !COMMONPLACE.test(word) && isKnown(word)) : []),
      ...[...named, ...passed, ...lists, ...where(MARKED, 1, () => true)].flatMap((span) => literalsAt(text, span)),
    ];
    return replaceSpans(text, spans, (secret) => secret.replace(/[^\r\n]+/g, (line) => placeholder(digestOf(line))));
  };
}

function digestsIn(value: Value): string[] {
  if (isGroup(value)) return Object.values(value.entries).flatMap(digestsIn);
  if (!isSecret(value)) return [];
  if (value.text === undefined) return [value.digest.slice(0, DIGITS)];
  return [...value.text.matchAll(/‹secret ([\da-f]{8})/g)].flatMap(([, digest]) => digest ?? []);
}

/** A list is masked as one value. */
function spellingsOf(items: string): string[] {
  const written = [...items.matchAll(QUOTED)].map(([, quoted = '']) => unquoted(quoted));
  return [written, written.toSorted()].flatMap((members) => [members.join('\n'), canonicalJson(members)]);
}

function unquoted(quoted: string): string {
  return String(parseJson(`"${quoted}"`) ?? quoted).replace(/([$%])\1\{/g, '$1{');
}

/** Escapes can hide a credential's shape. */
function hidesCredential(quoted: string): boolean {
  return quoted.includes('\\') && credentialsIn(unquoted(quoted)).length > credentialsIn(quoted).length;
}

function literalsAt(text: string, [from, to]: Span): Span[] {
  const part = text.slice(from, to);
  const quoted = [...part.matchAll(QUOTED)].filter(
    ({ index }) => !/description\s*=\s*$/.test(part.slice(Math.max(0, index - 40), index)),
  );
  const spans = [
    ...quoted.map((match) => spanOf(match, 1)),
    ...[...part.matchAll(HEREDOC)].map((match) => spanOf(match, 2)),
  ];
  return spans.map(([start, end]) => [from + start, from + end]);
}

function spanOf({ indices }: RegExpExecArray, group: number): Span {
  return indices?.[group] ?? [0, 0];
}

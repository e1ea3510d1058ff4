// Just enough of VCL and JSON to colour them. Text that is neither, or is broken, comes through whole.
import moo from 'moo';

export type Language = 'vcl' | 'json';

export interface Token {
  from: number;
  to: number;
  /** One of the rules' names below, which `diff.css` colours. */
  kind: string;
}

const VCL_KEYWORDS =
  `acl add backend call case declare default director else elseif elsif error esi false goto if import
  include local log penaltybox ratecounter remove restart return set sub switch synthetic table true unset`.split(
    /\s+/,
  );

const LEXERS: Record<Language, moo.Lexer> = {
  vcl: moo.compile({
    comment: [{ match: /(?:#|\/\/).*/ }, { match: /\/\*[\s\S]*?\*\//, lineBreaks: true }],
    string: [{ match: /\{"[\s\S]*?"\}/, lineBreaks: true }, { match: /"[^"\n]*"/ }],
    name: /(?:req|bereq|beresp|resp|obj|client|server|var|fastly|fastly_info|tls|time)\.[\w.:-]+/,
    number: /\d+(?:\.\d+)*(?:ms|[smhdy%])?/,
    plain: { match: /[A-Za-z_][\w.-]*/, type: moo.keywords({ keyword: VCL_KEYWORDS }) },
    other: moo.fallback,
  }),
  json: moo.compile({
    name: /"(?:[^"\\\n]|\\.)*"(?=[ \t]*:)/,
    string: /"(?:[^"\\\n]|\\.)*"/,
    number: /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/,
    keyword: /true|false|null/,
    plain: /[{}[\],:]/,
    other: moo.fallback,
  }),
};

const LOOKS_LIKE_JSON = /^\s*(?:\{\s*"|\[\s*["{[\d])/;
const LOOKS_LIKE_VCL =
  /\bsub \w+ *\{|(?:^|[\s(!])(?:(?:be)?req|(?:be)?resp|obj)\.(?:http\.|(?:url|method|backend|status|ttl|grace|cacheable)\b)|\bclient\.(?:ip|geo)\b/;

export function languageOf(...texts: string[]): Language | undefined {
  if (texts.some((text) => LOOKS_LIKE_JSON.test(text))) return 'json';
  return texts.some((text) => LOOKS_LIKE_VCL.test(text)) ? 'vcl' : undefined;
}

/** Each line's tokens. The text is read whole, since a comment or a string can span lines. */
export function tokensByLine(text: string, language: Language | undefined): Token[][] {
  if (!language) return [];
  const lines: Token[][] = [[]];
  let column = 0;
  for (const { type = 'other', text: lexeme } of LEXERS[language].reset(text)) {
    for (const [index, part] of lexeme.split('\n').entries()) {
      if (index > 0) {
        lines.push([]);
        column = 0;
      }
      if (type !== 'plain' && type !== 'other')
        lines.at(-1)?.push({ from: column, to: column + part.length, kind: type });
      column += part.length;
    }
  }
  return lines;
}

/** Changes only the space between tokens. Parsing and printing would round numbers and drop repeated keys. */
export function indentJson(text: string): string {
  let depth = 0;
  const lineBreak = (change: number): string => {
    depth = Math.min(Math.max(0, depth + change), 200);
    return `\n${'  '.repeat(depth)}`;
  };
  return Array.from(LEXERS.json.reset(text), ({ type, text: lexeme }) => {
    if (type === 'other') return lexeme.replaceAll(' ', '');
    if (lexeme === '{' || lexeme === '[') return lexeme + lineBreak(1);
    if (lexeme === '}' || lexeme === ']') return lineBreak(-1) + lexeme;
    if (lexeme === ',') return lexeme + lineBreak(0);
    return lexeme === ':' ? ': ' : lexeme;
  })
    .join('')
    .replace(/([{[])\n *\n */g, '$1');
}

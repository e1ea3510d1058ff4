// Finds credentials inside text. Each pattern starts at a word's boundary, and either has bounded repeats or consumes
// what it reads, so the time is linear in the text. Scanners such as secretlint need Node, answer asynchronously and
// miss a CDN's own shared secrets, which have no issuer's prefix.
import { isRoutineHeader, isSwitchWord, saysSecret } from './secret-names.ts';

/** From one index of a text up to another. */
export type Span = readonly [number, number];

const ISSUED = [
  /(?:AKIA|ASIA)[A-Z\d]{16}/, // AWS
  /AIza[\w-]{35}|ya29\.[\w-]{20}|GOCSPX-[\w-]{20}/, // Google
  /[\w~.]{3}\dQ~[\w~.-]{31}/, // Microsoft Entra
  /akab-[a-z\d]{16}-[a-z\d]{16}(?![\w.-])/, // Akamai
  /gh[pousr]_\w{30}|github_pat_\w{30}|gl(?:pat|dt|rt|ptt)-[\w-]{20}|npm_\w{36}/, // GitHub, GitLab, npm
  /xox[a-z]-[\w-]{10}|xapp-[\w-]{10}|SG\.[\w-]{20,30}\.[\w-]{20}/, // Slack, SendGrid
  /[sr]k_(?:live|test)_\w{10}|whsec_[\w+/]{20}|shp(?:at|ca|pa|ss)_\w{32}/, // Stripe, Shopify
  /sk-(?:ant|proj)-[\w-]{20}|sk-[A-Za-z\d]{32}/, // Anthropic, OpenAI
  /hv[sb]\.[\w-]{24}|\w{14}\.atlasv1\.[\w-]{40}|pul-[a-f\d]{40}|NRAK-\w{27}/, // Vault, HCP, Pulumi, New Relic
  /eyJ[\w-]{8,4096}\.[\w-]{8,8192}\./, // JSON Web Token
];

/** The first group of each is the credential. */
const SHAPES = [
  new RegExp(`(?<![\\w-])((?:${ISSUED.map(({ source }) => source).join('|')})[\\w+=~-]*)`, 'dg'),
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----([\s\S]*?)(?:-----END|$)/dg,
  /:\/\/[^\s:/@"'‹]{0,256}:([^\s/"'‹]{1,512})@/dg,
  /:\/\/([\w-]{20,256})@/dg,
  /\bcurl [^\n]{0,200}?(?<= )(?:-u|--user) {1,8}["']?[^\s:]{1,256}:([^\s"'$‹]{1,512})/dg,
  /(?:hooks\.slack\.com\/\w{1,12}|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhookb2)\/([\w/@-]+)/dg,
  /\b(?:digest\.(?:hmac_\w{1,20}|awsv4_hmac|time_hmac_\w{1,10})|crypto\.hmac\w{0,20})\(\s{0,20}\{?"([^"\n‹]+)/dg,
];

const SCHEMES = 'Bearer|Basic|Token|Digest|ApiKey';
/** These announce a credential even where no header is named. */
const AFTER_SCHEME = /\b(?:Bearer|bearer|Basic) {1,8}([\w+/=.~-]+)/dg;
/** In a URL, even these names say secret. */
const PARAMETER = /[?&](?:key|code|hdnts|hdnea)=([\w+/=%.~-]{8}[^\s&"'<]*)/dg;
const NAMED = /(?<![\w./-])([\w.-]{1,100})(?:\\?["'])?(?:[ \t]{0,40}(==|!=|=>|!?~|[=:])[ \t]{0,40}| (is) )/g;
const QUOTED = /\{"([^"]{1,8192})"\}|\\"([^"\\\n]{1,8192})|"((?:[^"\\\n]|\\.){1,8192})|'([^'\n]{1,8192})'/dy;
const UNQUOTED = new RegExp(`(?:(?:${SCHEMES}) {1,8})?[^\\s&"'\`;,<>()‹]{1,8192}`, 'iy');
const STATEMENT = /\b(?:set|add)[ \t]{1,40}([\w.:-]{1,100})[ \t]{0,40}\+?=((?:"[^"\n]*"|[^;\n"]){1,2000})/dg;
const HEADER_CALL = /\bheader\.set\( {0,8}(\w{1,8}), {0,8}"([\w-]{1,100})",((?:"[^"\n]*"|[^;\n"]){1,2000})/dg;
const TABLE = /\btable[ \t]{1,40}(\w{1,100})[ \t\w]{0,40}\{([^}]*)/dg;
const TABLE_VALUE = /"[ \t]{0,40}:[ \t]{0,40}"([^"\n]+)/dg;
const ELEMENT = /<([\w:.-]{1,100})>([^<]+)/dg;
/** A header or a variable as JSON spells it. */
const PAIR = /[nN]ame": ?"([^"]{1,100})",\s{0,200}"\w{0,20}[vV]alue": ?"([^"]+)/dg;
/** The second argument of these functions says what to look up. */
const LITERAL = /(\b(?:table\.\w{1,20}|subfield|querystring\.get)\([\w.:\s-]{1,100},\s{0,20})?"([^"]*)("|$)/dg;
const WORD = /(?<![^\s"'`>=(,])[\w+/-]{24,}={0,2}(?![^\s"'`<),;.])/g;
const PUBLIC_BLOCK = /-----BEGIN (?:CERTIFICATE|[A-Z ]{0,20}PUBLIC KEY)[\s\S]*?(?:-----END|$)|;base64,[\w+/=]*/g;
/** What a rate limiter's `client_key` counts by. */
const HEADER_NAMES = /^req\.http\.[A-Za-z-]{1,40}(?:, ?req\.http\.[A-Za-z-]{1,40}){0,8}$/;
const SCHEME = new RegExp(`^\\^?(?:${SCHEMES})(?: +|$)`, 'i');
/** A reference to a value is not the value: VCL's log formats, Akamai's and Front Door's variables. */
const REFERENCE = /^(?:%[{(]|\$?\{|\\\d|‹)/;

/** What is a credential by its own shape, or by the name that it is given. It suits any text. */
export function credentialsIn(text: string): Span[] {
  if (text.length < 8) return [];
  const isSecretTag = (tag: string): boolean => tag === 'key' || saysSecret(tag.split(':').at(-1) ?? '');
  return [
    ...[...SHAPES, PARAMETER].flatMap((shape) => matches(text, shape).map((match) => spanOf(match, 1))),
    ...matches(text, AFTER_SCHEME).flatMap((match) => (isMoreThanAWord(match[1]) ? [spanOf(match, 1)] : [])),
    ...matches(text, NAMED).flatMap((match) => valueAfter(match, text)),
    ...matches(text, ELEMENT).flatMap((match) => (isSecretTag(match[1] ?? '') ? valueIn(match, 2) : [])),
    ...matches(text, PAIR).flatMap((match) => (saysSecret(match[1] ?? '') ? valueIn(match, 2) : [])),
    ...matches(text, STATEMENT).flatMap((match) => (isSecretTarget(match[1]) ? inside(match, 2, assignedIn) : [])),
    ...matches(text, HEADER_CALL).flatMap((match) =>
      isSecretTarget(`${match[1]}.http.${match[2]}`) ? inside(match, 3, assignedIn) : [],
    ),
    ...matches(text, TABLE).flatMap((match) => (saysSecret(match[1] ?? '') ? inside(match, 2, tableValuesIn) : [])),
  ];
}

/** Words that only a machine would write. Ids and checksums look the same, so this suits only code and prose. */
export function randomWordsIn(text: string): Span[] {
  const rest = text.replace(PUBLIC_BLOCK, (block) => ' '.repeat(block.length));
  return matches(rest, WORD).flatMap(({ 0: word, index }): Span[] => {
    const before = rest.slice(Math.max(0, index - 24), index);
    const isChecksum = /^(sha\d+|nonce)-/.test(word) || /(etag|sha\d*|hash|commit|version|id)\W{0,5}$/i.test(before);
    const isKeyInHex = /["']$/.test(before) && /^[\da-f]{32,}$/i.test(word);
    return !isChecksum && (isKeyInHex || isRandom(word)) ? [[index, index + word.length]] : [];
  });
}

/** The values of an expression's string literals, or all of it where it is no expression but a bare value. */
export function literalsIn(expression: string): Span[] {
  if (!expression.includes('"'))
    return /^[a-z_]+[.(]|^(now|\d{1,3})$/.test(expression) ? [] : secretPartOf(expression, 0);
  return matches(expression, LITERAL).flatMap((match) => (match[1] ? [] : valueIn(match, 2)));
}

/** The value in `Name: value`. */
export function headerValueIn(line: string): Span[] {
  const [head = ''] = /^[^:]*:\s*/.exec(line) ?? [];
  return secretPartOf(line.slice(head.length), head.length);
}

function valueAfter(match: RegExpExecArray, text: string): Span[] {
  const [head, name = '', operator = ':'] = match;
  const isSecret = saysSecret(name);
  const header = /^(?:be)?req\.http\.(.+)/.exec(name)?.[1];
  if (!isSecret && (!header || isRoutineHeader(header))) return [];
  const at = match.index + head.length;
  const quoted = matchAt(QUOTED, text, at);
  if (quoted) {
    const index = quoted.findLastIndex((part) => part !== undefined);
    const value = quoted[index] ?? '';
    const isWanted = isSecret
      ? !operator.includes('~') || /[a-z\d]{4}/i.test(value.replace(SCHEME, ''))
      : isToken(value);
    // In `"?token=" + var.token`, the quote ends a string.
    const isOpening = !head.endsWith(`${name}=`) || !/^[\s;),+]/.test(value);
    return isWanted && isOpening && !HEADER_NAMES.test(value) ? valueIn(quoted, index) : [];
  }
  const word = (isSecret && matchAt(UNQUOTED, text, at)?.[0]) || '';
  const isCode = /^(?:(?:be)?(?:req|resp)|var|obj|client|table|digest)\.|^[[.^\\]/.test(word);
  const bare = word.replace(SCHEME, '');
  const isValue = head.endsWith(`${name}=`) || (operator === ':' ? isMoreThanAWord(bare) : isToken(bare));
  return isValue && !isCode ? secretPartOf(word, at) : [];
}

function isSecretTarget(target = ''): boolean {
  const header = /^bereq\.http\.(.+)/.exec(target)?.[1];
  return header ? !isRoutineHeader(header) : saysSecret(target);
}

/** Separators and patterns are left readable. */
function assignedIn(expression: string): Span[] {
  const literals = expression.includes('"') ? literalsIn(expression) : [];
  return literals.filter((span) => /^(?!\^).*[a-z\d]{3}/i.test(expression.slice(...span)));
}

function tableValuesIn(body: string): Span[] {
  return matches(body, TABLE_VALUE).flatMap((match) => valueIn(match, 1));
}

function isMoreThanAWord(text = ''): boolean {
  return text.length >= 6 && !/^[A-Z]?[a-z-]+[.:=]?$/.test(text);
}

function isToken(text: string): boolean {
  return /^[\w+=-]{12,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text);
}

/** Words and names run on in one case, where a random text keeps changing between cases and digits. */
function isRandom(word: string): boolean {
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const hasAllKinds = [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(word));
  return hasAllKinds && !word.startsWith('/') && runs.length > word.length / 3;
}

/** The secret part of a value that starts at `at`. Its scheme stays readable. */
function secretPartOf(value: string, at: number): Span[] {
  const rest = value.replace(SCHEME, '');
  const isNoSecret = isSwitchWord(rest.trim()) || REFERENCE.test(rest);
  return isNoSecret ? [] : [[at + value.length - rest.length, at + value.length]];
}

function valueIn(match: RegExpExecArray, group: number): Span[] {
  return secretPartOf(match[group] ?? '', spanOf(match, group)[0]);
}

function inside(match: RegExpExecArray, group: number, find: (text: string) => Span[]): Span[] {
  const [at] = spanOf(match, group);
  return find(match[group] ?? '').map(([from, to]) => [at + from, at + to]);
}

function spanOf({ indices }: RegExpExecArray, group: number): Span {
  return indices?.[group] ?? [0, 0];
}

/** `matchAll` copies its pattern, which costs more than the search of a short text that has no match. */
function matches(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
}

function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

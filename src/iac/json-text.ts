import { Failure } from '../core/failure.ts';
import { MAX_NESTING_DEPTH } from '../core/limits.ts';

export function decodeText(bytes: Uint8Array): string {
  const byteOrderMark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[byteOrderMark] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure('The file is not UTF-8 or UTF-16 text. Save the state again with `terraform state pull`.');
  }
}

/** Parses a JSON document. The parser's own message is never passed on, because it quotes the input. */
export function parseJson(text: string): unknown {
  const start = text.search(/\S/);
  if (start < 0) {
    throw new Failure(
      'The file is empty. If Terraform is writing it, try again; otherwise fetch it with `terraform state pull`.',
    );
  }
  if (text[start] !== '{') {
    throw new Failure(
      'The file is not a JSON state. Give Driftline a .tfstate file, or the output of `terraform state pull`.',
    );
  }
  const end = endOfValue(text, start);
  if (end === undefined) {
    throw new Failure(
      'The file is cut off in the middle of its JSON. If Terraform is writing it, try again; otherwise fetch it again with `terraform state pull`.',
    );
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(String(error))?.[1] ?? Number.NaN);
    const where = Number.isNaN(position) ? '' : ` (line ${text.slice(0, position).split('\n').length})`;
    throw new Failure(`The file is not valid JSON${where}. Fetch it again with \`terraform state pull\`.`);
  }
}

/** Where the object that opens at `start` closes, if it does. Refuses deep nesting before a parser meets it. */
function endOfValue(text: string, start: number): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
    if (depth > MAX_NESTING_DEPTH) {
      throw new Failure(
        `The JSON is nested deeper than the limit of ${MAX_NESTING_DEPTH} levels. Check that the file is a state.`,
      );
    }
  }
  return undefined;
}

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') return at;
  }
  return text.length;
}

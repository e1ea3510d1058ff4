import { Failure } from '../core/failure.ts';
import { MAX_JSON_VALUES, MAX_NESTING_DEPTH } from '../core/limits.ts';
import { isObject, type JsonObject } from '../core/value/json.ts';
import { Unfinished } from './unfinished.ts';

export const FETCH_AGAIN =
  'make it again: a state with `terraform state pull` or `pulumi stack export`, a plan with `terraform show -json` or `pulumi preview --json`';

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with the escape character
const COLOUR = /\x1b\[[\d;]*m/g;
/** What a GitHub Actions log, and Terragrunt, put before each line of a program's output. */
const LINE_PREFIX = /^(?:\d{4}-\d\d-\d\dT[\d:.]+Z )?(?:[\d:.]{12} STDOUT (?:\[[^\]\n]{1,500}\] )?[\w.-]{1,40}: )?/gm;
const OBJECT_AT_LINE_START = /^[ \t\ufeff]*\{(?=\s*(?:["}]|$(?![\s\S])))/m;
const OBJECT_FIRST = /^\s*\{/;

/** Takes off what a terminal or a CI log adds to each line. A file that starts as JSON has none of it. */
export function withoutDecoration(text: string): string {
  return OBJECT_FIRST.test(text) ? text : text.replace(COLOUR, '').replace(LINE_PREFIX, '');
}

/** The JSON objects that begin a line, or follow one another. Any other line is a tool's chatter. */
export function* objectsIn(text: string): Generator<JsonObject> {
  const budget = { values: MAX_JSON_VALUES };
  for (let from = 0; ; ) {
    const rest = text.slice(from);
    const opening = (from === 0 && OBJECT_FIRST.exec(rest)) || OBJECT_AT_LINE_START.exec(rest);
    if (!opening) return;
    const start = from + opening.index + opening[0].length - 1;
    const end = endOfValue(text, start, budget);
    if (end === undefined) {
      throw new Unfinished(
        `The file is cut off in the middle of its JSON. If it is being written, try again; otherwise ${FETCH_AGAIN}.`,
      );
    }
    const json = parse(text, start, end);
    if (isObject(json)) yield json;
    from = end;
  }
}

/** Parses JSON that a file holds as text, within the same limits. Undefined when it is not JSON. */
export function embeddedJson(text: string): unknown {
  try {
    endOfValue(text, 0, { values: MAX_JSON_VALUES });
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The parser's own message is never passed on, because it quotes the input. */
function parse(text: string, start: number, end: number): unknown {
  try {
    return JSON.parse(text.slice(start, end));
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const where = position === undefined ? '' : ` (line ${lineAt(text, start + Number(position))})`;
    throw new Failure(`The file is not valid JSON${where}. Undo any edit by hand, or ${FETCH_AGAIN}.`);
  }
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Where the value that opens at `start` closes, if it does. Enforces the limits before a parser spends memory. */
function endOfValue(text: string, start: number, budget: { values: number }): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === '}' || character === ']') {
      if (--depth === 0) return at + 1;
    } else if (character === ',' || character === '{' || character === '[') {
      if (character !== ',' && ++depth > MAX_NESTING_DEPTH)
        throw beyond(`is nested deeper than the limit of ${MAX_NESTING_DEPTH} levels`);
      if (--budget.values < 0) throw beyond(`holds more than the limit of ${MAX_JSON_VALUES / 1e6} million values`);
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

function beyond(limit: string): Failure {
  return new Failure(`The JSON ${limit}. Check that the file is a state or a plan.`);
}

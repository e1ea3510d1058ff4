// `yamldecode`. Terraform reads some bare words otherwise than YAML 1.2 does, so only the plainest are known.
import { isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import type { Range, SourceFile } from '../parse/syntax.ts';
import type { Origin, Traced } from './traced.ts';
import { asText, computed, list, map, number, scalar, unknown } from './values.ts';

const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
  ['~', null],
  ['', null],
]);
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** What may be a boolean, a number in another base, a date or a merge. */
const AMBIGUOUS =
  /^(y|n|yes|no|on|off|true|false|null|<<|[-+]?(\.inf|\.nan|0[xob]\w+|[\d_]*\.?[\d_]*(e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?([t ].*)?)$/i;
const LONGEST_AMBIGUOUS = 100;

/** With `fixed`, the text is no file's own, and that is the origin of all its values. */
export function yamlIn(file: SourceFile, fixed?: Origin): Traced {
  const whole = { file, start: 0, end: file.text.length };
  const unread = (at: Range): Traced =>
    unknown('it is YAML of a kind that Driftline does not read', fixed ?? computed(at, 'yamldecode'));

  function scalarOf(node: Scalar, at: Range): Traced {
    const text = String(node.value).normalize();
    let value: string | number | boolean | null | undefined = text;
    if (node.type === 'PLAIN') {
      if (WORDS.has(text)) value = WORDS.get(text);
      else if (DECIMAL.test(text)) value = Number(text);
      else if (AMBIGUOUS.test(text.slice(0, LONGEST_AMBIGUOUS))) value = undefined;
    }
    if (value === undefined) return unread(at);
    const isOneWord = at.end > at.start && !node.anchor && !node.type?.startsWith('BLOCK');
    const origin: Origin =
      fixed ?? (isOneWord ? { kind: 'written', node: { kind: 'literal', ...at, value } } : computed(at, 'yamldecode'));
    return typeof value === 'number' ? number(value, origin) : scalar(value, origin);
  }

  function traced(node: unknown, around: Range): Traced {
    if (!(isScalar(node) || isSeq(node) || isMap(node)) || !node.range || node.tag) return unread(around);
    const at = { file, start: node.range[0], end: node.range[1] };
    if (isScalar(node)) return scalarOf(node, at);
    const origin = fixed ?? computed(at, 'yamldecode');
    if (isSeq(node))
      return list(
        node.items.map((item) => traced(item, at)),
        origin,
      );
    const [entries, keys] = [new Map<string, Traced>(), new Map<string, Traced>()];
    for (const item of node.items) {
      const key = traced(item.key, at);
      const name = asText(key);
      if (name === undefined || entries.has(name)) return unread(key.origin.node);
      entries.set(name, traced(item.value, key.origin.node));
      keys.set(name, key);
    }
    return map(entries, origin, keys);
  }

  // Its own check for repeated keys takes quadratic time.
  const { contents, errors } = parseDocument(file.text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  const [error] = errors;
  return error ? unread({ ...whole, start: error.pos[0] }) : traced(contents, whole);
}

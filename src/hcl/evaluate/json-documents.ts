// The values inside a JSON text, traced as far as the text allows.
import { oncePerObject } from '../../core/collections.ts';
import { explain } from '../../core/failure.ts';
import { textOf } from '../parse/concrete-tree.ts';
import { parseJson } from '../parse/json.ts';
import { countUpTo, lineStartsOf } from '../parse/location.ts';
import type { Range, SourceFile, Syntax } from '../parse/syntax.ts';
import type { Origin, Piece, Traced } from './traced.ts';
import { asText, computed, list, map, number, scalar, sensitiveIf } from './values.ts';

/** Where a part of the document is written, or else the value that was interpolated as that part. */
type Source = (node: Syntax) => Origin | Traced;

/** What a JSON text holds. Undefined when it is not JSON. */
export function documentIn(text: Traced): Traced | undefined {
  const { origin } = text;
  let document: Traced | undefined;
  if (origin.kind === 'computed' && origin.by === 'jsonencode') document = origin.from[0];
  else if (origin.kind === 'file') document = inFile(origin.node.file);
  else if (origin.kind === 'template') document = inTemplate(origin.pieces);
  else if (text.kind === 'scalar' && typeof text.value === 'string') {
    const decoded = computed(origin.node, 'jsondecode', [text]);
    document = read({ path: '', text: text.value }, () => decoded);
  }
  return document && sensitiveIf(text.isSensitive, document);
}

const inFile = oncePerObject((file: SourceFile) =>
  read(file, (node) =>
    node.kind === 'literal' || node.kind === 'tuple' || node.kind === 'object'
      ? { kind: 'written', node }
      : computed(node, 'jsondecode'),
  ),
);

const inTemplate = oncePerObject((pieces: readonly Piece[]) => {
  let text = '';
  const starts = pieces.map((piece) => {
    text += piece.text;
    return text.length - piece.text.length;
  });
  const pieceAt = (offset: number): [Piece | undefined, number] => {
    const index = countUpTo(starts, offset) - 1;
    return [pieces[index], offset - (starts[index] ?? 0)];
  };
  return read({ path: '', text }, (node) => {
    const spelt = textOf(node);
    const [inside] = pieceAt(node.start + 1);
    if (
      node.kind === 'literal' &&
      inside?.value?.kind === 'scalar' &&
      spelt === `"${inside.text}"` &&
      node.value === inside.text
    ) {
      return { ...inside.value, value: node.value };
    }
    const [piece, offset] = pieceAt(node.start);
    if (!piece) return computed(node, 'jsondecode');
    if (piece.value) {
      const isBare = node.kind === 'literal' && piece.value.kind === 'scalar' && piece.value.value === node.value;
      const whole = spelt === piece.text.trim() ? (isBare ? piece.value : documentIn(piece.value)) : undefined;
      return whole ?? computed(piece.node, 'jsondecode', [piece.value]);
    }
    const start = writtenAt(piece, offset);
    const range: Range = { file: piece.node.file, start, end: Math.min(start + spelt.length, piece.node.end) };
    const isAsWritten = node.kind === 'literal' && textOf(range) === spelt;
    return isAsWritten ? { kind: 'written', node: { ...node, ...range } } : computed(range, 'jsondecode');
  });
});

const lineEndsOf = oncePerObject(({ text, node }: Piece) =>
  [text, textOf(node)].map((each) => [...lineStartsOf(each).slice(1), each.length]),
);

/** A heredoc's lines lose their indentation, and `~}` takes the first, so a place is counted from the end of both. */
function writtenAt(piece: Piece, offset: number): number {
  const [made = [], written = []] = lineEndsOf(piece);
  const line = countUpTo(made, offset) - made.length;
  return piece.node.start + Math.max(0, (written.at(line) ?? 0) - ((made.at(line) ?? 0) - offset));
}

function read(file: SourceFile, source: Source): Traced | undefined {
  try {
    return traced(parseJson(file), source);
  } catch (error) {
    explain(error);
    return undefined;
  }
}

function traced(node: Syntax, source: Source): Traced {
  const origin = source(node);
  if ('origin' in origin) return origin;
  if (node.kind === 'tuple')
    return list(
      node.items.map((item) => traced(item, source)),
      origin,
    );
  if (node.kind === 'object') {
    const pairs = node.items.map(({ key, value }) => [traced(key, source), traced(value, source)] as const);
    const entries = new Map(pairs.map(([key, value]) => [asText(key) ?? '', value]));
    return map(entries, origin, new Map(pairs.map(([key]) => [asText(key) ?? '', key])));
  }
  const value = node.kind === 'literal' ? node.value : null;
  return typeof value === 'number' ? number(value, origin) : scalar(value, origin);
}

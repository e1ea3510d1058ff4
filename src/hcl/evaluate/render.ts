import { MAX_TEXT_LENGTH } from '../limits.ts';
import type { Template, TemplatePart } from '../parse/syntax.ts';
import { chosenBy } from './assumed.ts';
import { tooLarge } from './run.ts';
import { anyIteration, type Evaluate, inLoop, type Scope } from './scope.ts';
import type { Piece, Traced, Unknown } from './traced.ts';
import { asBoolean, asText, computed, invalid, iterate, scalar, sensitiveIf, unknownFrom } from './values.ts';

/** A template's text, and the pieces that it is made of. */
export function render(node: Template, outer: Scope, evaluate: Evaluate): Traced {
  const [first] = node.parts;
  if (node.parts.length === 1 && first?.kind === 'interpolation') return evaluate(first.value, outer);

  const pieces: Piece[] = [];
  const inputs: Traced[] = [];
  const deciding: Traced[] = [];
  let cause: Unknown | undefined;
  let length = 0;

  function refuse(value: Traced, part: TemplatePart, problem: string): void {
    cause ??= value.kind === 'unknown' ? value : invalid(problem, computed(part, 'template'));
  }

  function add(piece: Piece): void {
    pieces.push(piece);
    length += piece.text.length;
    if (length > MAX_TEXT_LENGTH) throw tooLarge(node);
  }

  function visit(part: TemplatePart, scope: Scope): void {
    scope.run.spend(1, part);
    if (part.kind === 'text') {
      add({ text: part.text, node: part });
      return;
    }
    const input = evaluate(
      part.kind === 'if' ? part.condition : part.kind === 'for' ? part.collection : part.value,
      scope,
    );
    inputs.push(input);
    if (part.kind !== 'interpolation') deciding.push(input);
    if (part.kind === 'interpolation') {
      const text = asText(input);
      if (text === undefined) refuse(input, part, 'only text, a number or a boolean can be interpolated');
      else add({ text, node: part, value: input });
    } else if (part.kind === 'if') {
      const holds = asBoolean(input);
      if (holds === undefined) refuse(input, part, 'a condition must be true or false');
      if (holds !== false) for (const inner of part.whenTrue) visit(inner, scope);
      if (holds !== true) for (const inner of part.whenFalse) visit(inner, scope);
    } else {
      const iterations = iterate(input, part);
      if (!Array.isArray(iterations)) cause ??= iterations;
      for (const iteration of Array.isArray(iterations) ? iterations : [anyIteration(iterations)]) {
        scope.run.spend(1, part);
        for (const inner of part.parts) visit(inner, inLoop(scope, part, iteration));
      }
    }
  }

  for (const part of node.parts) visit(part, outer);
  // Added up and not joined, so that the instances of a long template share its text in memory.
  const text = scalar(
    pieces.reduce((whole, piece) => whole + piece.text, ''),
    { kind: 'template', node, pieces },
  );
  const result = cause ? unknownFrom(cause, computed(node, 'template', [text, ...inputs])) : chosenBy(deciding, text);
  return sensitiveIf(
    inputs.some((input) => input.isSensitive),
    result,
  );
}

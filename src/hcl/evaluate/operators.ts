import type { Operation } from '../parse/syntax.ts';
import { fingerprint, summaryOf } from './plain.ts';
import type { Origin, Traced } from './traced.ts';
import {
  asBoolean,
  asNumber,
  computed,
  INEXACT,
  invalid,
  number,
  scalar,
  sensitiveIf,
  unknown,
  unknownAmong,
  unknownFrom,
} from './values.ts';

const NUMERIC: Readonly<Record<string, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function operate(node: Operation, operands: readonly Traced[]): Traced {
  const result = resultOf(node.operator, operands, computed(node, node.operator, operands));
  return sensitiveIf(
    operands.some((operand) => summaryOf(operand).isSensitive),
    result,
  );
}

function resultOf(operator: string, operands: readonly Traced[], origin: Origin): Traced {
  if (operator === '&&' || operator === '||') {
    // One side decides, even when the other fails, as in `x != null && x.on`.
    const decisive = operator === '||';
    if (operands.some((operand) => asBoolean(operand) === decisive)) return scalar(decisive, origin);
    const open = operands.find((operand) => operand.kind === 'unknown' && !operand.isError);
    if (open?.kind === 'unknown') return unknownFrom(open, origin);
  }
  const cause = unknownAmong(operands);
  if (cause) return unknownFrom(cause, origin);
  if (operator === '==' || operator === '!=') return compare(operands, operator === '==', origin);
  const apply = NUMERIC[operator];
  if (!apply) {
    if (operands.some((operand) => asBoolean(operand) === undefined))
      return invalid(`${operator} takes true or false`, origin);
    const areAllTrue = operands.every(asBoolean);
    return scalar(operator === '!' ? !areAllTrue : areAllTrue, origin);
  }
  const [a, b] = operands.length === 1 ? [0, ...operands.map(asNumber)] : operands.map(asNumber);
  if (a === undefined || b === undefined) return invalid(`${operator} takes numbers`, origin);
  const result = apply(a, b);
  if (typeof result === 'boolean') return scalar(result, origin);
  // A double rounds a sum of decimal fractions otherwise than Terraform does.
  const isExact = a === 0 || [a, b].every((each) => Number.isInteger(each * 1024));
  return isExact ? number(result, origin) : unknown(INEXACT, origin);
}

function compare(operands: readonly Traced[], whenEqual: boolean, origin: Origin): Traced {
  const [a, b] = operands;
  if (!a || !b || a.kind !== b.kind) return scalar(!whenEqual, origin);
  const cause = summaryOf(a).unknown ?? summaryOf(b).unknown;
  if (cause) return unknownFrom(cause, origin);
  if (fingerprint(a) !== fingerprint(b)) return scalar(!whenEqual, origin);
  // A list never equals a tuple, nor a map an object, and values here do not remember which they are.
  if (a.kind !== 'scalar') return unknown('it depends on the exact types of two collections', origin);
  return scalar(whenEqual, origin);
}

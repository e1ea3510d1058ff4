import { MAX_TEXT_LENGTH } from '../limits.ts';
import type { Call, Syntax } from '../parse/syntax.ts';
import { assumed, chosenBy } from './assumed.ts';
import { Arguments, type Definition, Refusal } from './functions/arguments.ts';
import { COLLECTION_FUNCTIONS } from './functions/collections.ts';
import { DOCUMENT_FUNCTIONS } from './functions/documents.ts';
import { NUMBER_FUNCTIONS } from './functions/numbers.ts';
import { TEXT_FUNCTIONS } from './functions/text.ts';
import { summaryOf } from './plain.ts';
import { tooLarge } from './run.ts';
import type { Evaluate, Scope } from './scope.ts';
import type { Traced, Unset } from './traced.ts';
import { computed, elementOf, errorAmong, insteadOf, invalid, scalar, sensitiveIf, unknownFrom } from './values.ts';

const FUNCTIONS = new Map<string, Definition>(
  Object.entries({ ...COLLECTION_FUNCTIONS, ...DOCUMENT_FUNCTIONS, ...NUMBER_FUNCTIONS, ...TEXT_FUNCTIONS }),
);

export function call(node: Call, scope: Scope, evaluate: Evaluate): Traced {
  const name = node.name.replace(/^core::/, '');
  if ((name === 'try' || name === 'can') && !node.isSpread) return attempt(name, node, scope, evaluate);

  let values = node.args.map((each) => evaluate(each, scope));
  const spread = node.isSpread ? values.at(-1) : undefined;
  if (spread?.kind === 'list')
    values = [...values.slice(0, -1), ...spread.items.map((item) => elementOf(spread, item))];
  const origin = computed(node, name, values);
  const cause = errorAmong(values) ?? spread;
  if (cause?.kind === 'unknown') return unknownFrom(cause, origin);
  if (spread && spread.kind !== 'list') return invalid('only a list can be spread', origin);

  const args = new Arguments(values, origin, scope, evaluate);
  let result: Traced;
  try {
    result =
      FUNCTIONS.get(name)?.(args) ?? args.unsupported(`it is computed by ${name}(), which Driftline does not evaluate`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return sensitiveIf(
      values.some((value) => summaryOf(value).isSensitive),
      error.result,
    );
  }
  if (result.kind === 'scalar' && typeof result.value === 'string' && result.value.length > MAX_TEXT_LENGTH)
    throw tooLarge(node);
  return sensitiveIf(args.isSensitive, args.isAssumed ? assumed(result) : result);
}

function attempt(name: 'try' | 'can', node: Call, scope: Scope, evaluate: Evaluate): Traced {
  const failed: Traced[] = [];
  const unset: Unset[] = [];
  for (const [index, argument] of node.args.entries()) {
    const value = evaluate(argument, scope);
    if (value.kind === 'unknown' && value.isError) {
      failed.push(value);
      if (value.missing) unset.push(value.missing);
      continue;
    }
    // An unknown part of what is worked out here may yet fail. One of a value that is only looked up cannot.
    const doubt = value.kind === 'unknown' || !isLookUp(argument) ? summaryOf(value).unknown : undefined;
    if (doubt && !(name === 'try' && doubt === value && doubt.reference)) {
      const others = node.args.slice(index + 1).map((other) => evaluate(other, scope));
      return unknownFrom(doubt, computed(node, name, [value, ...others]));
    }
    return name === 'can' ? scalar(true, computed(node, name, [value])) : chosenBy(failed, insteadOf(unset, value));
  }
  const origin = computed(node, name, failed);
  return name === 'can' ? scalar(false, origin) : invalid('every argument of try() fails', origin);
}

function isLookUp(node: Syntax): boolean {
  return node.kind === 'name' || (node.kind === 'access' && isLookUp(node.of));
}

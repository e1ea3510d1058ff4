import type { Conditional, For, ObjectSyntax, Splat, Syntax } from '../parse/syntax.ts';
import { chosenBy } from './assumed.ts';
import { call } from './call.ts';
import { operate } from './operators.ts';
import { render } from './render.ts';
import { anyIteration, inLoop, type Namespace, type Scope } from './scope.ts';
import type { Iteration, Origin, Traced } from './traced.ts';
import {
  access,
  asBoolean,
  asText,
  computed,
  elementOf,
  errorAmong,
  insteadOf,
  invalid,
  isNull,
  iterate,
  list,
  map,
  number,
  scalar,
  sensitiveIf,
  unknownAmong,
  unknownFrom,
} from './values.ts';

/** Throws a `Failure` only for a cycle or a limit. Any other fault is an unknown value. */
export function evaluate(node: Syntax, scope: Scope): Traced {
  scope.run.enter(node);
  const found = resolve(node, scope);
  return scope.run.leave(node, found.kind === 'namespace' ? found.whole(node) : found);
}

function resolve(node: Syntax, scope: Scope): Traced | Namespace {
  switch (node.kind) {
    case 'literal': {
      const origin: Origin = { kind: 'written', node };
      return typeof node.value === 'number' ? number(node.value, origin) : scalar(node.value, origin);
    }
    case 'name':
      return scope.resolve(node);
    case 'access': {
      scope.run.enter(node);
      const of = resolve(node.of, scope);
      const key = scope.run.leave(node, evaluate(node.key, scope));
      if (of.kind !== 'namespace') return access(of, key, node);
      const name = asText(key);
      return name === undefined ? access(of.whole(node), key, node) : of.member(name, node);
    }
    case 'tuple': {
      const items = node.items.map((item) => evaluate(item, scope));
      const error = errorAmong(items);
      return error ? unknownFrom(error, computed(node, 'tuple', items)) : list(items, { kind: 'written', node });
    }
    case 'object':
      return objectOf(node, scope);
    case 'parentheses':
      return evaluate(node.inner, scope);
    case 'template':
      return render(node, scope, evaluate);
    case 'call':
      return call(node, scope, evaluate);
    case 'operation': {
      const operands = node.operands.map((operand) => evaluate(operand, scope));
      for (const operand of operands) scope.run.spend((asText(operand)?.length ?? 0) >> 6, node);
      return operate(node, operands);
    }
    case 'conditional':
      return choose(node, scope);
    case 'for':
      return loop(node, scope);
    case 'splat':
      return splat(evaluate(node.of, scope), node.keys, node, scope);
  }
}

type Pair = readonly [key: Traced, value: Traced];

function objectOf(node: ObjectSyntax, scope: Scope): Traced {
  const pairs = node.items.map(({ key, value }): Pair => [evaluate(key, scope), evaluate(value, scope)]);
  return fromPairs(pairs, { kind: 'written', node });
}

function fromPairs(pairs: readonly Pair[], origin: Origin): Traced {
  const entries = new Map<string, Traced>();
  const keys = new Map<string, Traced>();
  let isSensitive = false;
  for (const [key, value] of pairs) {
    const name = asText(key);
    if (name === undefined || (value.kind === 'unknown' && value.isError)) {
      const failed = computed(origin.node, 'object', pairs.flat());
      const cause = errorAmong(pairs.flat()) ?? key;
      return cause.kind === 'unknown' ? unknownFrom(cause, failed) : invalid('a key must be text', failed);
    }
    entries.set(name, value);
    keys.set(name, key);
    isSensitive ||= key.isSensitive === true;
  }
  return sensitiveIf(isSensitive, map(entries, origin, keys));
}

function choose(node: Conditional, scope: Scope): Traced {
  const condition = evaluate(node.condition, scope);
  const holds = asBoolean(condition);
  if (holds === undefined) {
    const origin = computed(node, '?', [condition, evaluate(node.whenTrue, scope), evaluate(node.whenFalse, scope)]);
    return condition.kind === 'unknown'
      ? unknownFrom(condition, origin)
      : invalid('a condition must be true or false', origin);
  }
  let chosen = evaluate(holds ? node.whenTrue : node.whenFalse, scope);
  if (chosen.kind === 'scalar' && chosen.value !== null && typeof chosen.value !== 'string') {
    // Both results get one type, which is text if either is.
    const other = evaluate(holds ? node.whenFalse : node.whenTrue, scope);
    if (other.kind === 'scalar' && typeof other.value === 'string') chosen = { ...chosen, value: String(chosen.value) };
  }
  // In `x != null ? x : 60`, the 60 is a default for x.
  const { origin } = condition;
  const tested = origin.kind === 'computed' && origin.by === (holds ? '==' : '!=') ? origin.from : [];
  const unset = tested.every(isNull) ? tested.flatMap((operand) => operand.insteadOf ?? []) : [];
  return sensitiveIf(condition.isSensitive, chosenBy([condition], insteadOf(unset, chosen)));
}

function loop(node: For, scope: Scope): Traced {
  const collection = evaluate(node.collection, scope);
  const iterations = iterate(collection, node);
  const conditions: Traced[] = [];
  const pairs: Pair[] = [];
  const visit = (iteration: Iteration): void => {
    const inner = inLoop(scope, node, iteration);
    const condition = node.condition && evaluate(node.condition, inner);
    if (condition) conditions.push(condition);
    if (condition && asBoolean(condition) === false) return;
    const value = { ...evaluate(node.value, inner), madeFor: iteration };
    pairs.push([node.key ? evaluate(node.key, inner) : iteration.key, value]);
  };
  for (const iteration of Array.isArray(iterations) ? iterations : [anyIteration(iterations)]) visit(iteration);

  const values = pairs.map(([, value]) => value);
  const failed = (): Origin => computed(node, 'for', [collection, ...conditions, ...pairs.flat()]);
  const cause = Array.isArray(iterations) ? (unknownAmong(conditions) ?? errorAmong(values)) : iterations;
  if (cause) return unknownFrom(cause, failed());
  if (conditions.some((each) => asBoolean(each) === undefined))
    return invalid('a condition must be true or false', failed());

  const origin = computed(node, 'for', [collection]);
  const result = node.key ? fromPairs(node.isGrouped ? grouped(pairs, origin) : pairs, origin) : list(values, origin);
  if (result.kind === 'map' && !node.isGrouped && result.entries.size < pairs.length) {
    return invalid('two elements have the same key', failed());
  }
  return sensitiveIf(
    collection.isSensitive || conditions.some((each) => each.isSensitive),
    chosenBy(conditions, result),
  );
}

function grouped(pairs: readonly Pair[], origin: Origin): Pair[] {
  const groups = new Map<string | Traced, [Traced, Traced[]]>();
  for (const [key, value] of pairs) {
    const name = asText(key) ?? key;
    const group = groups.get(name) ?? [key, []];
    group[1].push(value);
    groups.set(name, group);
  }
  return Array.from(groups.values(), ([key, values]) => [key, list(values, origin)]);
}

function splat(of: Traced, keys: Splat['keys'], node: Splat, scope: Scope): Traced {
  const origin = computed(node, 'splat', [of]);
  if (of.kind === 'unknown') return unknownFrom(of, origin);
  const elements = of.kind === 'list' ? of.items : isNull(of) ? [] : [of];
  scope.run.spend(elements.length, node);
  const items = elements.map((element) => {
    let value = elementOf(of, element);
    for (const [index, key] of keys.entries()) {
      if (key === '*') return splat(value, keys.slice(index + 1), node, scope);
      value = access(value, evaluate(key, scope), node);
    }
    return value;
  });
  const error = errorAmong(items);
  return error ? unknownFrom(error, origin) : elementOf(of, list(items, origin));
}

// Where a module's variables get their values.

import type { CodeRoot } from '../../core/code/code.ts';
import { oncePerObject } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import { assumed } from '../evaluate/assumed.ts';
import { attributeIn } from '../evaluate/blocks.ts';
import { typeOf } from '../evaluate/constraints.ts';
import { convert, type Type } from '../evaluate/convert.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import { summaryOf } from '../evaluate/plain.ts';
import type { Run } from '../evaluate/run.ts';
import type { Scope } from '../evaluate/scope.ts';
import type { Traced } from '../evaluate/traced.ts';
import { computed, insteadOf, isNull, sensitiveIf, unknown } from '../evaluate/values.ts';
import type { Block, Body, Syntax } from '../parse/syntax.ts';
import type { Module } from './modules.ts';
import { resolvePath, type Sources } from './sources.ts';

/** The files of variables, or a module's call. A later body wins over an earlier one. */
export interface Inputs {
  bodies: readonly Body[];
  scope: Scope;
  /** More may be given where Terraform runs. */
  isRoot?: boolean;
}

/** In the order in which Terraform reads them. */
export async function readVarFiles(
  sources: Sources,
  { folder, names }: Module,
  { varFiles }: CodeRoot,
): Promise<Body[]> {
  const automatic = [
    ...names.filter((name) => /^terraform\.tfvars(\.json)?$/.test(name)),
    ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)),
  ];
  const bodies: Body[] = [];
  for (const name of [...automatic.map((each) => `${folder || '.'}/${each}`), ...varFiles]) {
    const path = resolvePath('', name);
    if (path === undefined) throw new Failure(`The file of variables ${name} lies outside the repository.`);
    bodies.push(await sources.body(path));
  }
  return bodies;
}

/** For files of variables, defaults and types. */
export function constantScope(run: Run): Scope {
  return {
    run,
    resolve: (node) => unknown('it refers to something where only a constant may stand', computed(node, 'reference')),
  };
}

/** Whether a flag such as `sensitive` is set to this. */
export function hasFlag(block: Block, name: string, value: boolean): boolean {
  const flag = attributeIn(block, name);
  return flag?.kind === 'literal' && String(flag.value) === String(value);
}

const argumentsOf = oncePerObject((body: Body) => new Map(body.attributes.map(({ name, value }) => [name, value])));

export function variableValue(block: Block, { bodies, scope, isRoot }: Inputs): Traced {
  const [name = ''] = block.labels;
  const constants = constantScope(scope.run);
  const argument = bodies.map((body) => argumentsOf(body).get(name)).findLast(Boolean);
  const [fallback, type, body] = [attributeIn(block, 'default'), attributeIn(block, 'type'), bodies.at(-1)];
  let value = argument && evaluate(argument, scope);
  if (fallback && (!value || (isNull(value) && hasFlag(block, 'nullable', false)))) {
    value = insteadOf(value ? value.insteadOf : body && [{ name, body }], evaluate(fallback, constants));
    if (isRoot && !argument) value = assumed(value);
  }
  value ??= unknown(`the variable ${name} gets its value from outside the repository`, computed(block, 'variable'));
  const isSensitive = hasFlag(block, 'sensitive', true) || hasFlag(block, 'ephemeral', true);
  return sensitiveIf(isSensitive, type ? conform(value, type, constants) : value);
}

/** Kept, because a thousand instances of a module may each be given the same large value. */
const conversionsOf = oncePerObject((_type: Syntax): { type?: Type; results: WeakMap<Traced, Traced> } => ({
  results: new WeakMap(),
}));

function conform(value: Traced, node: Syntax, scope: Scope): Traced {
  const conversions = conversionsOf(node);
  conversions.type ??= typeOf(node, scope);
  let result = conversions.results.get(value);
  if (!result) {
    scope.run.spend(summaryOf(value).size, node);
    result = convert(value, conversions.type);
    conversions.results.set(value, result);
  }
  return result;
}

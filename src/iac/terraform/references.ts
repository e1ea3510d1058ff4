// Which resources an attribute's expression uses, followed through data sources and modules' variables and outputs.

import { z } from 'zod';
import { oncePerObject, unique } from '../../core/collections.ts';
import { refersTo } from '../../core/review/plan.ts';
import { isObject, type JsonObject, own } from '../../core/value/json.ts';
import { AnyObject, listOf } from '../shape.ts';

export interface ConfiguredModule {
  resources: { address: string; expressions?: JsonObject | null; for_each_expression?: unknown }[];
  outputs?: JsonObject | null;
  module_calls?: Record<string, { expressions?: JsonObject | null; module?: ConfiguredModule | null }> | null;
}

export const ConfiguredModule: z.ZodType<ConfiguredModule> = z.object({
  resources: listOf(
    z.object({ address: z.string(), expressions: AnyObject.nullish(), for_each_expression: z.unknown().optional() }),
  ),
  outputs: AnyObject.nullish(),
  module_calls: z
    .record(
      z.string(),
      z.object({ expressions: AnyObject.nullish(), module: z.lazy(() => ConfiguredModule).nullish() }),
    )
    .nullish(),
});

interface Declared {
  module_address?: string;
  type: string;
  name: string;
}

/** One instance of a module. */
interface Scope {
  prefix: string;
  module: ConfiguredModule;
  caller?: { scope: Scope; variables: JsonObject };
}

const KEY = String.raw`\[(?:"(?:[^"\\]|\\.)*"|\d+)\]`;
const MODULE_STEP = new RegExp(String.raw`module\.([\w-]+)(?:${KEY})?`, 'g');
const MODULE_OUTPUT = new RegExp(String.raw`^(module\.([\w-]+)(?:${KEY})?)\.([\w-]+)`);
const RESOURCE = new RegExp(String.raw`^(?:data\.)?[a-z]\w*_\w+\.[\w-]+(?:${KEY})?`);

/** A plan leaves out locals and `dynamic` blocks, so an attribute may use more than is found. */
export function referencesOf(root: ConfiguredModule, instance: Declared): Record<string, string[]> {
  const { scope, resource } = declarationOf(root, instance);
  if (!scope || !resource) return {};
  const found = Object.entries(resource.expressions ?? {}).map(([attribute, expression]) => {
    const usesEach = namesIn(expression).some((used) => used.startsWith('each.value'));
    return [attribute, resolve([expression, usesEach && resource.for_each_expression], scope, new Set())] as const;
  });
  return Object.fromEntries(found.filter(([, addresses]) => addresses.length > 0));
}

/** Without `dynamic` blocks, which a plan leaves out. */
export function configuredAttributes(root: ConfiguredModule, instance: Declared): string[] | undefined {
  const { resource } = declarationOf(root, instance);
  return resource && Object.keys(resource.expressions ?? {});
}

const resourcesIn = oncePerObject(
  ({ resources }: ConfiguredModule) => new Map(resources.map((resource) => [resource.address, resource])),
);

function declarationOf(
  root: ConfiguredModule,
  { module_address = '', type, name }: Declared,
): { scope?: Scope; resource?: ConfiguredModule['resources'][number] } {
  const scope = [...module_address.matchAll(MODULE_STEP)].reduce<Scope | undefined>(
    (outer, [step, call = '']) => outer && enter(outer, step, call),
    { prefix: '', module: root },
  );
  return { scope, resource: scope && resourcesIn(scope.module).get(`${type}.${name}`) };
}

function enter(scope: Scope, step: string, name: string): Scope | undefined {
  const call = own(scope.module.module_calls ?? {}, name);
  if (!call?.module) return undefined;
  return {
    prefix: `${scope.prefix}${step}.`,
    module: call.module,
    caller: { scope, variables: call.expressions ?? {} },
  };
}

function resolve(expression: unknown, scope: Scope, seen: Set<string>): string[] {
  const addresses = unique(namesIn(expression).flatMap((used) => follow(used, scope, seen)));
  // Terraform lists `a.b["k"]` and then `a.b` for the same use.
  return addresses.filter((address) => !addresses.some((other) => other.startsWith(`${address}[`)));
}

function follow(used: string, scope: Scope, seen: Set<string>): string[] {
  if (seen.has(scope.prefix + used)) return [];
  seen.add(scope.prefix + used);
  const variable = /^var\.([\w-]+)/.exec(used)?.[1];
  if (variable) return scope.caller ? resolve(own(scope.caller.variables, variable), scope.caller.scope, seen) : [];
  const [, step = '', call = '', output] = MODULE_OUTPUT.exec(used) ?? [];
  const inner = output === undefined ? undefined : enter(scope, step, call);
  if (inner && output) return resolve(own(inner.module.outputs ?? {}, output), inner, seen);
  const [address] = RESOURCE.exec(used) ?? [];
  if (!address) return [];
  // A data source is never applied. What matters is the resources that it waits for.
  const source = scope.module.resources.find(
    (one) => one.address.startsWith('data.') && refersTo(one.address, address),
  );
  return source ? resolve(source.expressions, scope, seen) : [scope.prefix + address];
}

function namesIn(expression: unknown): string[] {
  if (Array.isArray(expression)) return expression.flatMap(namesIn);
  if (!isObject(expression) || 'constant_value' in expression) return [];
  const { references } = expression;
  if (Array.isArray(references) && references.every((used) => typeof used === 'string')) return references;
  return Object.values(expression).flatMap(namesIn);
}

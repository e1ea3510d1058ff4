import type { Element, Options, Rule, Variable } from '../model.ts';
import { bare } from '../store.ts';

export function rule(name: string, parts: Partial<Rule> = {}): Rule {
  return { name, children: [], behaviors: [], criteria: [], criteriaMustSatisfy: 'all', ...parts };
}

export function behavior(
  name: string,
  options: Options = {},
  marks: Pick<Element, 'uuid' | 'locked' | 'templateUuid'> = {},
): Element {
  return { name, options, ...marks };
}

/** A criterion has the shape of a behavior. */
export const criterion = behavior;

export function variable(name: string, value: string, rest: Partial<Variable> = {}): Variable {
  return { name, value, description: '', hidden: false, sensitive: false, ...rest };
}

export function origin(hostname: string, options: Options = {}): Element {
  return behavior('origin', {
    originType: 'CUSTOMER',
    hostname,
    forwardHostHeader: 'REQUEST_HOST_HEADER',
    cacheKeyHostname: 'ORIGIN_HOSTNAME',
    compress: true,
    httpPort: 80,
    httpsPort: 443,
    verificationMode: 'PLATFORM_SETTINGS',
    ...options,
  });
}

export function cpCode(id: string | number): Element {
  return behavior('cpCode', { value: { id: Number(bare(String(id))) } });
}

export function include(id: string): Element {
  return behavior('include', { id: bare(id) });
}

export function caching(ttl: string): Element {
  return behavior('caching', { behavior: 'MAX_AGE', mustRevalidate: false, ttl });
}

export function responseHeader(customHeaderName: string, headerValue: string): Element {
  return behavior('modifyOutgoingResponseHeader', {
    action: 'ADD',
    standardAddHeaderName: 'OTHER',
    customHeaderName,
    headerValue,
  });
}

export function pathIs(...values: string[]): Element {
  return criterion('path', { matchOperator: 'MATCHES_ONE_OF', matchCaseSensitive: false, values });
}

export function extensionIs(...values: string[]): Element {
  return criterion('fileExtension', { matchOperator: 'IS_ONE_OF', matchCaseSensitive: false, values });
}

/** A root with nothing of its own, as an include may have. */
export function defaultRule(parts: Partial<Rule> = {}): Rule {
  return { name: 'default', children: [], behaviors: [], criteria: [], ...parts };
}

/** The least that a property can activate, over any children. */
export function minimalTree(...children: Rule[]): Rule {
  return defaultRule({ behaviors: [origin('origin.example.com'), cpCode(100_200)], children });
}

/** Follows rule names down from `tree`, taking the first child of each name. */
export function findRule(tree: Rule, ...names: string[]): Rule {
  return names.reduce((parent, name) => named(parent.children, name), tree);
}

export function findBehavior(owner: Rule, name: string): Element {
  return named(owner.behaviors, name);
}

/** Takes a child out of its parent and returns it, so that it can be put elsewhere. */
export function removeRule(parent: Rule, name: string): Rule {
  const child = findRule(parent, name);
  parent.children.splice(parent.children.indexOf(child), 1);
  return child;
}

function named<T extends { name: string }>(items: readonly T[], name: string): T {
  const item = items.find((candidate) => candidate.name === name);
  if (!item) throw new Error(`Nothing is named ${name} among: ${items.map((each) => each.name).join(', ')}`);
  return item;
}

import { type Difference, WHOLE_RESOURCE } from '../diff/difference.ts';
import { own } from '../value/json.ts';
import { isGroup, type Path, type Value, valueAt } from '../value/value.ts';
import { capitalised, quoted, quotedList } from './words.ts';

const ACRONYMS = /\b(acl|http|https|id|ip|ssl|tls|ttl|url|vcl|waf)\b/g;
/** Most collections are named in the singular, as blocks are. These are not. */
const PLURALS = /\b(hostname|item|rule)s$/;
/** By what the code asks of a resource as a whole. */
const WHOLE_VERBS = { present: 'create', absent: 'delete', replaced: 'replace', updated: 'update' };
const LONGEST_VALUE = 32;
const MOST_MEMBERS = 2;
const MOST_NAMES = 3;

/** Such as `Weight of backend “east” changed from 99 to 9`. `owner` names the resource, where the path does not. */
export function sentenceOf(difference: Difference, owner?: string): string {
  const { kind, path, state, live } = difference;
  if (difference.isPending) return `An apply would ${pendingIn(difference, owner ?? 'the resource')}`;
  const [, , list, member] = path;
  if (list && member && path.length === 4 && (kind === 'removed' || kind === 'added') && (state ?? live) === member) {
    const [verb, link] = kind === 'added' ? ['gained', 'in'] : ['lost', 'from'];
    const element = nameOf(path.slice(0, 2)) + (owner ? ` of ${owner}` : '');
    return capitalised(`${element} ${verb} ${quoted(member)} ${link} its ${inWords(list)}`);
  }
  const thing = nameOf(difference.path) + (owner ? ` of ${owner}` : '');
  return capitalised(`${thing} ${whatHappened(difference)}`);
}

/** Of elements that one list lost or gained, such as `12 rules lost` or `Snippets “a” and “b” were added`. */
export function sentenceOfMany(differences: readonly Difference[], owner?: string): string {
  const { kind = 'removed', path: [field = ''] = [] } = differences[0] ?? {};
  const size = differences.reduce((sum, one) => sum + sizeOfElement(one), 0);
  const things = inWords(field)
    .replace(/([^aeiou])y$/, '$1ie')
    .replace(/s?$/, 's');
  const where = owner ? ` of ${owner}` : '';
  if (size > differences.length || size > MOST_NAMES)
    return `${size} ${things}${where} ${kind === 'removed' ? 'lost' : kind}`;
  return capitalised(`${things} ${quotedList(differences.map(({ path }) => path.at(-1) ?? ''))}${where} were ${kind}`);
}

/** How many of a list's elements came or went with it. A tree's node takes those below it along, and a field has none. */
export function sizeOfElement({ kind, path, state, live, isPending }: Difference): number {
  if (isPending || (kind !== 'added' && kind !== 'removed')) return 0;
  const value = state ?? live;
  return path.length > 1 && isGroup(value) && value.order ? nodesIn(value) : Number(path.length === 2);
}

function nodesIn(node: Value | undefined): number {
  return (isGroup(node) ? (node.order ?? []) : []).reduce((sum, key) => sum + nodesIn(valueAt(node, key)), 1);
}

/** `default_ttl` is `default TTL`. */
export function inWords(field: string): string {
  return field.replace(/[_-]/g, ' ').replace(ACRONYMS, (acronym) => acronym.toUpperCase());
}

/** A path is a field, then an element's key, then that element's field. Anything deeper is a tree. */
function nameOf([field = 'configuration', key, ...inner]: Path): string {
  if (key === undefined) return inWords(field);
  const element = `${inWords(field)
    .replace(PLURALS, '$1')
    .replace(/\bentries$/, 'entry')} ${quoted(key)}`;
  const last = inner.at(-1);
  if (last === undefined) return element;
  if (inner.length === 1) return `${inWords(last)} of ${element}`;
  return `${quoted(last)} in ${[key, ...inner.slice(0, -1)].join(' › ')}`;
}

function pendingIn({ path, kind, state, live }: Difference, owner: string): string {
  const verb = path.join() === WHOLE_RESOURCE && typeof state === 'string' && own(WHOLE_VERBS, state);
  if (verb) return `${verb} ${owner}`;
  const thing = `${nameOf(path)} of ${owner}`;
  if (kind !== 'changed') return `${kind === 'added' ? 'remove' : 'add'} ${thing}`;
  const [asked, now] = [state, live].map(briefly);
  return `change ${thing}${asked && now ? ` from ${now} to ${asked}` : ''}`;
}

function whatHappened({ kind, state, live }: Difference): string {
  if (kind !== 'changed') return `was ${kind}`;
  if (typeof live === 'boolean') return `was switched ${live ? 'on' : 'off'}`;
  const [before, after] = [state, live].map(briefly);
  if (before && after) return `changed from ${before} to ${after}`;
  return membersMoved(membersOf(state), membersOf(live)) || 'changed';
}

/** Nothing for a secret, a block or a long text. */
function briefly(value: Value | undefined): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value.length <= LONGEST_VALUE && !value.includes('\n')
    ? quoted(value)
    : undefined;
}

function membersOf(value: Value | undefined): Set<string> | undefined {
  return typeof value === 'object' && value.kind === 'set' ? new Set(value.members) : undefined;
}

function membersMoved(state: Set<string> | undefined, live: Set<string> | undefined): string {
  if (!state || !live) return '';
  const moves = {
    lost: [...state].filter((member) => !live.has(member)),
    gained: [...live].filter((member) => !state.has(member)),
  };
  return Object.entries(moves)
    .filter(([, members]) => members.length > 0)
    .map(
      ([verb, members]) =>
        `${verb} ${members.length > MOST_MEMBERS ? `${members.length} values` : quotedList(members)}`,
    )
    .join(' and ');
}

// Which edit caused a side effect, found by following the changed value back to where it is written.
import type { Expression } from '../../core/codegen/syntax.ts';
import type { Traced } from '../evaluate/traced.ts';
import { type Edit, placeOf } from './edit.ts';
import { partsOf } from './expressions.ts';
import type { SideEffect } from './side-effects.ts';

export class Blame<Owner> {
  /** By a place, and by a place with a word that is inserted there. */
  readonly #owners = new Map<string, Set<Owner>>();
  readonly #nearest = new Map<Traced, string | undefined>();

  note(edit: Edit, owner: Owner): void {
    const places = [edit.target, ...(edit.kind === 'remove' ? [edit.item] : [])].map(placeOf);
    const words = edit.kind === 'insert' ? [edit.name, ...wordsIn(edit.value)] : [];
    for (const key of places.flatMap((place) => [place, ...words.map((word) => `${place}\n${word}`)]))
      this.#owners.set(key, (this.#owners.get(key) ?? new Set()).add(owner));
  }

  /** Of several insertions in one place, the one that has the rarest word of what is new. */
  for({ before, added, name }: SideEffect): ReadonlySet<Owner> | undefined {
    const place = before && this.#placeBehind(before);
    if (place === undefined) return undefined;
    const words = added ? [name, ...tracedWords(added)].filter((word) => word !== undefined) : [];
    const narrowed = words.flatMap((word) => this.#owners.get(`${place}\n${word}`) ?? []);
    return narrowed.sort((a, b) => a.size - b.size)[0] ?? this.#owners.get(place);
  }

  /** The nearest edited place that the value depends on. */
  #placeBehind(value: Traced): string | undefined {
    if (this.#nearest.has(value)) return this.#nearest.get(value);
    this.#nearest.set(value, undefined);
    const own = placeOf(value.origin.node);
    // A list of blocks has the place of its first.
    let found = value.origin.kind !== 'blocks' && this.#owners.has(own) ? own : undefined;
    for (const input of found ? [] : inputsOf(value)) found ??= this.#placeBehind(input);
    if (value.origin.kind === 'blocks')
      found ??= [placeOf(value.origin.parent)].find((place) => this.#owners.has(place));
    this.#nearest.set(value, found);
    return found;
  }
}

function inputsOf(value: Traced): readonly Traced[] {
  const { origin, madeFor } = value;
  const element = madeFor ? [madeFor.value] : [];
  if (origin.kind === 'computed') return [...element, ...origin.from];
  if (origin.kind === 'template') return origin.pieces.flatMap((piece) => piece.value ?? []);
  if (origin.kind === 'blocks') return origin.dynamics.map(({ collection }) => collection);
  if (origin.kind !== 'written') return element;
  return [...element, ...(value.kind === 'list' ? value.items : value.kind === 'map' ? value.entries.values() : [])];
}

function wordsIn(value: Expression): string[] {
  return partsOf(value).flatMap((part) => (typeof part === 'object' ? [] : String(part)));
}

function tracedWords(value: Traced): string[] {
  if (value.kind === 'scalar') return [String(value.value)];
  return value.kind === 'unknown'
    ? []
    : [...(value.kind === 'list' ? value.items : value.entries.values())].flatMap(tracedWords);
}

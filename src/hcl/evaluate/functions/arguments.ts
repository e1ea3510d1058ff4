import { MAX_TEXT_LENGTH } from '../../limits.ts';
import { isAssumed } from '../assumed.ts';
import { summaryOf } from '../plain.ts';
import { tooLarge } from '../run.ts';
import type { Evaluate, Scope } from '../scope.ts';
import type { Origin, Traced, TracedList, TracedMap, Unknown } from '../traced.ts';
import { asNumber, asText, invalid, list, number, onlyProviderKnows, scalar, unknown, unknownFrom } from '../values.ts';

export type Definition = (args: Arguments) => Traced;

/** Ends a function early. It is no `Error`, because `try()` meets thousands and a stack trace is slow to take. */
export class Refusal {
  readonly result: Unknown;

  constructor(result: Unknown) {
    this.result = result;
  }
}

/** An argument's position, or a value found in one. */
type Argument = number | Traced;

/**
 * One call of a function. Reading a value ends the call if that is unknown or of the wrong type, pays for the work,
 * and makes the result sensitive or assumed if the value is.
 */
export class Arguments {
  readonly values: readonly Traced[];
  readonly origin: Origin;
  readonly scope: Scope;
  readonly evaluate: Evaluate;
  isSensitive = false;
  isAssumed = false;

  constructor(values: readonly Traced[], origin: Origin, scope: Scope, evaluate: Evaluate) {
    this.values = values;
    this.origin = origin;
    this.scope = scope;
    this.evaluate = evaluate;
  }

  fail(problem = 'a function is given an argument that it does not take'): never {
    throw new Refusal(invalid(problem, this.origin));
  }

  unsupported(reason: string): never {
    throw new Refusal(unknown(reason, this.origin));
  }

  spend(steps: number): void {
    this.scope.run.spend(steps, this.origin.node);
  }

  /** Asked before a text is made that could be far longer than the arguments. */
  allowLength(length: number): void {
    if (length > MAX_TEXT_LENGTH) throw tooLarge(this.origin.node);
    this.spend(length >> 6);
  }

  /** As it is, known or not. */
  at(argument: Argument): Traced {
    return typeof argument === 'number' ? (this.values[argument] ?? this.fail('an argument is missing')) : argument;
  }

  /** Its elements may still be unknown. */
  known(argument: Argument): Exclude<Traced, Unknown> {
    const value = this.at(argument);
    if (value.kind === 'unknown') throw new Refusal(unknownFrom(value, this.origin));
    this.isSensitive ||= value.isSensitive === true;
    this.isAssumed ||= isAssumed(value);
    return value;
  }

  whollyKnown(argument: Argument): Traced {
    const value = this.at(argument);
    const summary = summaryOf(value);
    if (summary.unknown) throw new Refusal(unknownFrom(summary.unknown, this.origin));
    this.isSensitive ||= summary.isSensitive;
    this.spend(summary.size);
    return value;
  }

  text(argument: Argument): string {
    const text = asText(this.known(argument)) ?? this.fail();
    this.spend(1 + (text.length >> 6));
    return text;
  }

  number(argument: Argument): number {
    return asNumber(this.known(argument)) ?? this.fail();
  }

  integer(argument: Argument): number {
    const value = this.number(argument);
    return Number.isInteger(value) ? value : this.fail();
  }

  list(argument: Argument): TracedList {
    const value = this.known(argument);
    return value.kind === 'list' ? value : this.fail();
  }

  /** For a function that goes through all of them. */
  items(argument: Argument): readonly Traced[] {
    const { items } = this.list(argument);
    this.spend(items.length);
    return items;
  }

  map(argument: Argument): TracedMap {
    const value = this.known(argument);
    if (value.kind !== 'map') this.fail();
    if (value.resource) throw new Refusal(onlyProviderKnows(value.resource, this.origin));
    this.spend(value.entries.size);
    return value;
  }

  result(value: string | number | boolean | null | readonly Traced[]): Traced {
    if (typeof value === 'number') return number(value, this.origin);
    return typeof value === 'object' && value !== null ? list(value, this.origin) : scalar(value, this.origin);
  }
}

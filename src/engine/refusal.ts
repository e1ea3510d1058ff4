import { explain, Failure } from '../core/failure.ts';

export type RefusalKind = 'not-found' | 'forbidden' | 'conflict' | 'invalid';

/** The engine will not do what it was asked, and has changed nothing. */
export class Refusal extends Failure {
  readonly kind: RefusalKind;

  constructor(kind: RefusalKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function refuseUnwatched(): never {
  throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
}

/** For what a state or a plan is handed in under. */
export function requireFileName(name: string): void {
  if (name.length > 200 || /\p{Cc}/u.test(name) || name.trim() === '')
    throw new Refusal('invalid', 'A name is one line of 1 to 200 characters.');
}

/** For `catch`: an expected failure to read what was handed in. */
export function refuseAsInvalid(error: unknown): never {
  throw new Refusal('invalid', explain(error));
}

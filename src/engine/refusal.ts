import { Failure } from '../core/failure.ts';

export type RefusalKind = 'not-found' | 'forbidden' | 'conflict' | 'invalid';

/** The engine will not do what it was asked, and has changed nothing. */
export class Refusal extends Failure {
  readonly kind: RefusalKind;

  constructor(kind: RefusalKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

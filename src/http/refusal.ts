import { Failure } from '../core/failure.ts';

/** The other side answered, with a status that is not a success. */
export class Refusal extends Failure {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** The CDN itself said that what was asked for does not exist. Every other failure leaves that unknown. */
export class Absent extends Refusal {}

/** For `catch`: what is absent gives undefined, and anything else is thrown on. */
export function ifAbsent(error: unknown): undefined {
  if (error instanceof Absent) return undefined;
  throw error;
}

/** For `catch`: a refusal with one of `statuses` gives undefined, and anything else is thrown on. */
export function tolerate(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refusal && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

import { Failure } from '../../core/failure.ts';

/** The next step for each status that a backend gives its own meaning. */
export type Advice = Readonly<Partial<Record<number, string>>>;

const CAUSES: Advice = {
  401: 'did not accept the credentials',
  403: 'refused access',
  404: 'does not have it, or hides it from these credentials',
  429: 'is limiting requests',
};

/** The backend answered, with a status that is not a success. */
export class Refusal extends Failure {
  readonly status: number;

  constructor(party: string, status: number, advice: Advice) {
    const isPassing = status === 429 || status >= 500;
    const cause = CAUSES[status] ?? (isPassing ? 'failed' : 'turned the request down');
    const nextStep = isPassing ? 'Try again later, and check its status page.' : "Check the source's settings.";
    super(`${party} ${cause} (HTTP ${status}). ${advice[status] ?? nextStep}`);
    this.status = status;
  }
}

/** For `catch`: a refusal with one of `statuses` gives undefined, and anything else is thrown on. */
export function tolerate(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refusal && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

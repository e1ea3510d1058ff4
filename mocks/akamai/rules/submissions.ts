// Akamai answers a request to activate an include at once, and validates it afterwards.
import { AkamaiError } from '../errors.ts';
import type { Activation, Asset, Network, Submission } from '../model.ts';
import type { Store } from '../store.ts';
import { uuidFor } from './activations.ts';

export function submit(store: Store, include: Asset, network: Network, start: () => Activation): Submission {
  const validatedAt = store.clock.now() + store.settings.includeValidationMs;
  const submission = { id: uuidFor(store.nextId('tmp')), includeId: include.id, network, validatedAt, start };
  store.submissions.push(submission);
  settleSubmissions(store);
  return submission;
}

/** Starts or refuses those whose validation is over. */
export function settleSubmissions({ submissions, clock }: Store): void {
  for (const submission of submissions.filter(({ result, validatedAt }) => !result && validatedAt <= clock.now())) {
    try {
      submission.result = { activation: submission.start() };
    } catch (error) {
      if (!(error instanceof AkamaiError)) throw error;
      submission.result = { problem: error.body };
    }
  }
}

import { AkamaiError, badRequest } from '../../errors.ts';
import { type ActivationInput, activationInput, parse } from '../../input.ts';
import type { Activation, Asset, Network, Rule, Submission } from '../../model.ts';
import { assertCanStart, cancelActivation, startActivation } from '../../rules/activations.ts';
import { FAST_FALLBACK_MS } from '../../rules/fallback.ts';
import { isInProgress } from '../../rules/status.ts';
import { submit } from '../../rules/submissions.ts';
import { messageId, warningsOf } from '../../rules/validation.ts';
import { getVersion } from '../../rules/versions.ts';
import { byId } from '../../store.ts';
import { assetOf, type Call, created, linkTo, type Routes } from '../call.ts';
import { activationView, ownerView } from '../views.ts';

const DAY_MS = 86_400_000;

function listed(call: Call, asset: Asset, activations: readonly Activation[]): object {
  return { ...ownerView(asset), activations: { items: activations.map((each) => activationView(asset, each, call)) } };
}

function assertPaperwork({ store }: Call, { notifyEmails, network, complianceRecord }: ActivationInput): void {
  if (notifyEmails.length === 0 || !notifyEmails.every((address) => /^\S+@\S+$/.test(address))) {
    throw new AkamaiError(
      400,
      'activation/bad-notifyemails',
      'Give at least one address to notify, and only valid ones.',
    );
  }
  if (store.settings.demandsComplianceRecord && network === 'PRODUCTION' && !complianceRecord) {
    throw new AkamaiError(400, 'activation/missing-compliance-record', 'Production needs a compliance record.');
  }
}

function assertAcknowledged({ store }: Call, tree: Rule, input: ActivationInput): void {
  if (input.acknowledgeAllWarnings || input.activationType === 'DEACTIVATE') return;
  const warnings = warningsOf(store, tree)
    .map((warning) => ({ ...warning, messageId: messageId(warning) }))
    .filter((warning) => !input.acknowledgeWarnings.includes(warning.messageId));
  if (warnings.length === 0) return;
  throw new AkamaiError(400, 'activation/warnings-not-acknowledged', 'Acknowledge each warning by its messageId.', {
    warnings,
  });
}

function assertDailyAllowance({ store, now, reply }: Call, network: Network): void {
  const limit = store.settings.activationsPerDay;
  const used = store.assets
    .flatMap(({ activations }) => activations)
    .filter((each) => each.network === network && each.submittedAt > now - DAY_MS).length;
  reply.headers.set('x-ratelimit-activations-limit', String(limit));
  reply.headers.set('x-ratelimit-activations-remaining', String(Math.max(0, limit - used - 1)));
  if (used >= limit)
    throw new AkamaiError(429, 'rate-limit-exceeded.activations', `${network} allows ${limit} activations a day.`);
}

function activate(call: Call): object {
  const { store } = call;
  const asset = assetOf(call);
  const input = parse(activationInput, call.input);
  const version = input[`${asset.kind}Version`];
  if (version === undefined) throw badRequest(`${asset.kind}Version is required.`);
  const { network, note, notifyEmails, activationType: type, useFastFallback: isFastFallback } = input;
  const request = { version, network, note, notifyEmails, type, isFastFallback };

  if (isFastFallback && asset.kind === 'include') throw badRequest('An include has no fast fallback.');
  const durationMs = Math.min(
    store.settings.activationMs,
    isFastFallback ? FAST_FALLBACK_MS : Number.POSITIVE_INFINITY,
  );
  const start = (): Activation => {
    assertCanStart(store, asset, request);
    assertPaperwork(call, input);
    assertAcknowledged(call, getVersion(asset, version).rules, input);
    assertDailyAllowance(call, network);
    return startActivation(store, asset, request, durationMs, store.outcomes.shift() ?? 'succeed');
  };
  const { id } = asset.kind === 'include' ? submit(store, asset, network, start) : start();
  return { activationLink: created(call, linkTo(asset, `activations/${id}`)) };
}

/** A refusal shows only here, as a problem document inside a text, and some types are spelled with underscores. */
function validationsView({ network, result }: Submission): object {
  const problem = result && 'problem' in result ? JSON.stringify(result.problem) : undefined;
  const document = problem?.replace(/"https:[^"]*missing-compliance-record"/, '"missing_compliance_record"');
  const validationSummary = {
    completePercent: result ? 100 : 0,
    hasValidationError: false,
    hasValidationWarning: false,
    hasSystemError: false,
    hasClientError: problem !== undefined,
    messageState: problem ? 'HTTP_CLIENT_ERROR' : result ? 'SUBMITTED_FOR_ACTIVATION' : 'VALIDATION_IN_PROGRESS',
    errorMessage: document && `400 : "${document}"`,
  };
  return { network, validationSummary, validationErrorItemList: { items: [] } };
}

function retryAfterSeconds({ outcome, submittedAt, endsAt }: Activation): number {
  return outcome === 'hang' ? 60 : Math.min(60, Math.ceil((endsAt - submittedAt) / 8000));
}

export const activationRoutes: Routes = {
  'POST /:assets/:id/activations': activate,
  'GET /:assets/:id/activations': (call) => {
    const asset = assetOf(call);
    return listed(call, asset, asset.activations.filter(({ outcome }) => outcome !== 'abort').reverse());
  },
  'GET /:assets/:id/activations/:activation': (call) => {
    const asset = assetOf(call);
    const submission = call.store.submissions.find(
      ({ id, includeId }) => id === call.params.activation && includeId === asset.id,
    );
    if (submission) {
      const started = submission.result && 'activation' in submission.result ? [submission.result.activation] : [];
      return { ...listed(call, asset, started), validations: validationsView(submission) };
    }
    const activation = byId(asset.activations, String(call.params.activation));
    if (isInProgress(activation, call.now))
      call.reply.headers.set('retry-after', String(retryAfterSeconds(activation)));
    return listed(call, asset, [activation]);
  },
  'DELETE /:assets/:id/activations/:activation': (call) => {
    const asset = assetOf(call);
    const activation = byId(asset.activations, String(call.params.activation));
    cancelActivation(call.store, asset, activation);
    return listed(call, asset, [activation]);
  },
};

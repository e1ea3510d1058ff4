import { basename } from 'node:path';
import { PlanReceipt } from '../../api/review.ts';
import { FleetView, ServiceView } from '../../api/views.ts';
import { once } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { isAtLeast, type Severity } from '../../core/diff/severity.ts';
import { explain, Failure } from '../../core/failure.ts';
import { isFullyJudged, type Review } from '../../core/review/review.ts';
import { type ReviewOptions, reviewFile } from '../../engine/review/review-file.ts';
import { readFileBytes } from '../../sources/file/file-source.ts';
import { remoteClient } from '../client.ts';
import type { CommentOptions } from '../comment-target.ts';
import { loadConfiguration } from '../config/files.ts';
import { plannedCode } from '../config/planned-code.ts';
import { wire } from '../config/wiring.ts';
import { jsonReview } from '../output/json-review.ts';
import { markdownReview } from '../output/markdown-review.ts';
import { HOW_TO_PASS } from '../output/review-outline.ts';
import { textReview } from '../output/text-review.ts';
import { commentOnFailure, commentOnReview } from '../review-comment.ts';
import { print, warn } from '../terminal.ts';

const FORMATS = { text: textReview, json: jsonReview, markdown: markdownReview };

interface Options extends CommentOptions {
  state?: string[];
  config?: string;
  code?: string;
  server?: string;
  offline?: boolean;
  allowIncomplete?: boolean;
  failOn: Severity;
  format: keyof typeof FORMATS;
}

export async function review(plan: string, given: Options): Promise<void> {
  const result = await reviewOf(plan, given).catch(async (error: unknown) => {
    await commentOnFailure(error, given);
    throw error;
  });
  print(FORMATS[given.format](result));
  const { code, why } = exitOf(result, given);
  if (why) warn(why);
  process.exitCode = code;
  await commentOnReview(result, given);
}

async function reviewOf(plan: string, given: Options): Promise<Review> {
  const { state, config, server, offline } = given;
  if (plan === '-' && state?.includes('-')) throw new Failure('Standard input can be the plan or a state, not both.');
  const file = loadConfiguration(config);
  // The folder is not searched for states, since a pipeline's checkout may hold any.
  const usesSources = file.configuration.sources?.length && !offline;
  const { code: workingCopy, isWorkingCopy } = plannedCode(file, plan, given.code);
  const options = {
    ...wire(file, state ?? (usesSources ? undefined : []), process.env, { code: workingCopy }),
    isWorkingCopy,
    isOffline: offline,
  };
  const bytes = await readFileBytes(plan).catch((error) => {
    throw new Failure(`${plan}: ${explain(error)}`);
  });
  const remote = server === undefined ? {} : dashboardAt(server, bytes);
  return reviewFile(bytes, plan, { ...options, ...remote, needsStates: state !== undefined });
}

/** The report often goes to a file, so standard error says why the command fails. */
function exitOf(result: Review, { failOn, allowIncomplete }: Options): { code: number; why?: string } {
  const errored = result.caveats.find(({ kind }) => kind === 'errored');
  if (errored) return { code: 1, why: errored.message };
  if (result.hazards.some(({ severity }) => isAtLeast(severity, failOn))) return { code: 2 };
  if (isFullyJudged(result) || allowIncomplete) return { code: 0 };
  return { code: 1, why: `The plan could not be fully judged, and the report says why. ${HOW_TO_PASS}` };
}

/** A dashboard that does not answer is an error, since a held value would otherwise pass unnoticed. */
function dashboardAt(server: string, plan: Uint8Array): Pick<ReviewOptions, 'dashboard' | 'handIn'> {
  const { call } = remoteClient(server, process.env.DRIFTLINE_ACCESS_TOKEN);
  const watched = once(async () => new Set((await call(FleetView, '/fleet')).services.map(serviceKey)));
  return {
    dashboard: async (service) =>
      (await watched()).has(serviceKey(service))
        ? call(ServiceView, `/services/${service.provider}/${encodeURIComponent(service.id)}?hours=1`)
        : undefined,
    handIn: async (name) => {
      const called = name === '-' ? 'standard input' : basename(name);
      const receipt = await call(PlanReceipt, `/plans/${encodeURIComponent(called)}`, plan);
      for (const warning of receipt.warnings) warn(warning);
      return receipt;
    },
  };
}

import type { Progress } from '../../api/views.ts';
import { unique } from '../../core/collections.ts';
import type { ResourceReport, ServiceReport } from '../../core/diff/report.ts';
import { isAtLeast } from '../../core/diff/severity.ts';
import { count } from '../../core/text/words.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import { matchesAny } from '../../core/value/glob.ts';
import { type CheckResult, check as runCheck } from '../../engine/scan/check.ts';
import { loadConfiguration } from '../config/files.ts';
import { wire } from '../config/wiring.ts';
import { jsonReport } from '../output/json-report.ts';
import { markdownReport } from '../output/markdown-report.ts';
import { textReport } from '../output/text-report.ts';
import { print, warn } from '../terminal.ts';

const FORMATS = { text: textReport, json: jsonReport, markdown: markdownReport };

interface Options {
  state?: string[];
  config?: string;
  code?: string;
  provider?: string[];
  service?: string[];
  format: keyof typeof FORMATS;
}

export async function check({
  state,
  config,
  code,
  provider: providers,
  service: globs = ['*'],
  format,
}: Options): Promise<void> {
  const result = await runCheck(
    wire(loadConfiguration(config), state, process.env, { code }),
    ({ provider, name, id }) => (providers?.includes(provider) ?? true) && matchesAny(globs, name, id),
    progressLines(),
  );
  print(FORMATS[format](result));
  for (const problem of [...result.warnings, ...problemsOf(result)]) warn(problem);
  process.exitCode = exitCodeOf(result);
}

/** A large account can take minutes within its request budget, and silence would look like a hang. */
function progressLines(): (progress: Progress) => void {
  let lastAt = Date.now();
  return ({ done, total, remainingMs = 0 }) => {
    if (Date.now() - lastAt < 10 * SECOND) return;
    lastAt = Date.now();
    const estimate = remainingMs > 0 ? ` About ${Math.ceil(remainingMs / MINUTE)} min to go.` : '';
    warn(`Read ${done} of ${total} services so far.${estimate}`);
  };
}

export function problemsOf({ faults, services, stateNames, filteredOut }: CheckResult): string[] {
  const unknown = services.flatMap(({ resources }) => resources).filter(({ status }) => status === 'unknown');
  const reasons = unique(unknown.map(({ reason = '' }) => reason)).filter(
    (reason) => !faults.some(({ message }) => message === reason),
  );
  const problems = [...faults.map(({ name, message }) => `${name}: ${message}`), ...reasons];
  if (unknown.length > 0 && !faults.some(({ scope }) => scope === 'state'))
    return [...problems, ...onlySharedUnread(services)];
  if (services.length > 0 || faults.length > 0) return problems;
  if (stateNames.length === 0) return ['No state was found. Name one with --state, or run `driftline init`.'];
  if (filteredOut.length > 0) return ['The filters leave out every service. Check --provider and --service.'];
  return ['The state holds no resource that Driftline compares. `driftline inspect` lists what it holds.'];
}

/** Credentials that read every service may lack a grant for what those share, and the pipeline's log should say so. */
function onlySharedUnread(services: CheckResult['services']): string[] {
  const unknownIn = ({ resources }: ServiceReport): ResourceReport[] =>
    resources.filter(({ status }) => status === 'unknown');
  const unread = services.filter((service) => unknownIn(service).length > 0);
  if (!unread.every(({ isShared }) => isShared)) return [];
  const types = unique(unread.flatMap(unknownIn).map(({ type }) => type)).sort();
  return [
    `The exit code is 1 only because ${count(unread.length, 'shared resource')} could not be read: ${types.join(', ')}. These can need a grant of their own, and \`driftline doctor\` tries each.`,
  ];
}

/** Not knowing outranks drift, since a pipeline must not take a partial answer for the whole. */
function exitCodeOf({ services, faults }: CheckResult): 0 | 1 | 2 {
  const resources = services.flatMap((service) => service.resources);
  const hasBadState = faults.some(({ scope }) => scope === 'state');
  if (hasBadState || resources.length === 0 || resources.some(({ status }) => status === 'unknown')) return 1;
  const isWrong = resources.some(
    ({ status, findings }) =>
      status === 'drifted' || status === 'missing' || findings.some(({ severity }) => isAtLeast(severity, 'medium')),
  );
  return isWrong ? 2 : 0;
}

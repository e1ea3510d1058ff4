// Reads a few real services in every way that the dashboard will, and says which part failed.

import type { Check } from '../../core/check.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { checksNotMade } from '../../core/diff/difference.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { Failure } from '../../core/failure.ts';
import { count, firstAndOthers, quoted } from '../../core/text/words.ts';
import { DAY } from '../../core/time/clock.ts';
import type { Connection } from '../scan/connections.ts';
import type { Target } from '../targets/targets.ts';

const HISTORY_MS = 7 * DAY;

const PARTS = {
  listing: 'the list of the account',
  serving: 'whether it is serving',
  configuration: 'its configuration',
  checks: 'what one of its checks needs',
  history: 'its history',
  versions: 'its earlier versions',
};
type Part = keyof typeof PARTS;

interface Unread {
  message: string;
  /** The resources that it leaves unknown. */
  addresses?: string[];
}

interface ReadFault extends Check, Unread {
  part: Part;
  /** Where Driftline's own code threw, innermost first. */
  frames?: string[];
}

export interface TestRead {
  target: Target;
  /** In the CDN's words, such as "Compute service". */
  kind: string;
  name: string;
  problems: ReadFault[];
}

export async function tryServices(
  { account, meter }: Connection,
  targets: readonly Target[],
  now: number,
): Promise<TestRead[]> {
  if (!account || targets.length === 0) return [];
  const chosen = oneOfEachKind(targets);
  const scan = account.scan(chosen, 'refresh');
  const listing = await attempt('listing', 'failed', async () => [(await scan.list()).fault ?? []].flat());
  const testReads: TestRead[] = [];
  for (const target of chosen) {
    let versions: string[] = [];
    let unchecked: string[] = [];
    const problems = [
      ...(testReads.length === 0 ? listing : []),
      ...(await attempt('serving', 'failed', async () => {
        const { report } = await scan.checkServing(target);
        return report?.serving === 'unknown' ? unreadIn(report) : [];
      })),
      ...(await attempt('configuration', 'failed', async () => {
        const { report } = await scan.assess(target);
        unchecked = report.resources.flatMap(checksNotMade).map(({ reason }) => reason);
        return unreadIn(report);
      })),
      // Drift is found without these three, so they only warn.
      ...(await attempt('checks', 'warning', async () => unchecked)),
      ...(await attempt('history', 'warning', async () => {
        const callsBefore = meter?.calls.read;
        const records = await account.records?.(target, now - HISTORY_MS, 'refresh');
        versions = records?.versions ?? [];
        // A note that took no call says that there is no history to read.
        return meter?.calls.read === callsBefore ? [] : (records?.notes ?? []);
      })),
      ...(await attempt('versions', 'warning', async () => {
        const [newer, older] = versions;
        if (newer && older) await account.versions?.between(target, older, newer, 'refresh');
        return [];
      })),
    ];
    const { kind, name } = target.connection.provider.describe(target);
    testReads.push({ target, kind, name, problems });
  }
  return testReads;
}

/** Each cause is told once, with the first part that it stopped, and not at all if it is among `said`. */
export function checksOf({ kind, name, target, problems }: TestRead, said: ReadonlySet<string>): Check[] {
  const service = `${kind} ${quoted(name)}`;
  const whole = `${service} was read from end to end, with ${count(target.resources.length, 'resource')}.`;
  if (problems.length === 0) return [{ status: 'ok', message: whole }];
  const told = new Set(said);
  return problems
    .filter(({ message }) => !told.has(message) && told.add(message))
    .map(({ status, part, addresses = [], message }) => {
      const at = addresses.length > 0 ? `, at ${firstAndOthers(addresses, 'resource')}` : '';
      return { status, message: `${service}: ${PARTS[part]} could not be read${at}. ${message}` };
    });
}

/** Each kind of service, and each kind of resource in one, takes calls of its own. */
function oneOfEachKind(targets: readonly Target[]): Target[] {
  const candidates = targets.map((target) => {
    const { kind } = target.connection.provider.describe(target);
    const readable = target.resources.filter(({ fault }) => !fault);
    return { target, kinds: unique([kind, ...readable.map((resource) => `${kind} ${resource.kind}`)]) };
  });
  const seen = new Set<string>();
  return candidates
    .sort((a, b) => b.kinds.length - a.kinds.length)
    .filter(({ kinds }) => kinds.filter((kind) => !seen.has(kind) && seen.add(kind)).length > 0)
    .map(({ target }) => target);
}

function unreadIn({ resources, unread = [] }: ServiceReport): Unread[] {
  const unknown = resources.filter(({ status }) => status === 'unknown');
  const byReason = groupBy(unknown, ({ reason = '' }) => reason);
  return unique([...byReason.keys(), ...unread]).map((message) => ({
    message,
    addresses: byReason.get(message)?.map(({ address }) => address),
  }));
}

/** `read` answers with what it could not read. A bug is caught too, since it is what a report most needs. */
async function attempt(
  part: Part,
  status: Check['status'],
  read: () => Promise<(Unread | string)[]>,
): Promise<ReadFault[]> {
  try {
    return (await read()).map((one) => ({ part, status, ...(typeof one === 'string' ? { message: one } : one) }));
  } catch (error) {
    if (error instanceof Failure) return [{ part, status, message: error.message }];
    const message = 'Driftline ran into a fault of its own. Please report it, with the file from --support-file.';
    return [{ part, status: 'failed', message, frames: framesOf(error) }];
  }
}

/** Each function, and its file without the folder. The error's message is left out, since it may quote anything. */
function framesOf(error: unknown): string[] {
  if (!(error instanceof Error) || !error.stack?.includes(error.message)) return [];
  const trace = error.stack.slice(error.stack.indexOf(error.message) + error.message.length);
  const frames = trace.matchAll(/^ +at (?:async )?(?:([\w.#$]+) [([])?.*?([\w.-]+\.[jt]s:\d+):\d+\)?$/gm);
  return [...frames].map(([, name = '', place]) => `${name} ${place}`.trim());
}

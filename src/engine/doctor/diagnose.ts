// Tries every source and connection, and says what is missing.
import type { Diagnosis } from '../../api/sources.ts';
import type { Check } from '../../core/check.ts';
import { explain } from '../../core/failure.ts';
import { count } from '../../core/text/words.ts';
import type { Connection } from '../scan/connections.ts';
import type { WatchedSource } from '../states/state-reader.ts';
import { believedStates, type State, type StateSet } from '../states/state-set.ts';
import { type Target, type TargetRules, targetsIn, targetsOn } from '../targets/targets.ts';

export async function diagnose(
  sources: readonly WatchedSource[],
  stateSet: StateSet,
  rules: TargetRules,
): Promise<Diagnosis> {
  const targets = targetsIn(stateSet, rules);
  const relevant = rules.connections
    .map((connection) => ({ connection, own: targetsOn(connection, targets.values()) }))
    .filter(({ connection, own }) => !connection.isImplied || own.length > 0);
  const subjects = await Promise.all([
    ...sources.map(async (source) => ({
      scope: 'source' as const,
      name: source.name,
      checks: await sourceChecks(source, stateSet),
    })),
    ...relevant.map(async ({ connection, own }) => ({
      scope: 'connection' as const,
      name: connection.name,
      checks: await connectionChecks(connection, own),
    })),
  ]);
  return { subjects };
}

async function sourceChecks(source: WatchedSource, stateSet: StateSet): Promise<Check[]> {
  const fault = stateSet.sources.find(({ name }) => name === source.name)?.fault;
  if (fault) return [{ status: 'failed', message: fault }];
  const states = stateSet.states.filter((state) => state.source === source.name);
  if (states.length === 0)
    return [{ status: 'failed', message: 'It holds no state of its own. Check its path, prefix or filters.' }];

  const read = believedStates({ ...stateSet, states });
  const supported = read.reduce((sum, { content }) => sum + content.resources.length, 0);
  const summary = `Read ${count(read.length, 'state')}, with ${count(supported, 'resource')} that Driftline compares.`;
  return [
    ...(read.length > 0 ? [{ status: supported > 0 ? 'ok' : 'warning', message: summary } satisfies Check] : []),
    ...states.flatMap(stateChecks),
    lockCheck(states),
    await historyCheck(source),
  ];
}

function stateChecks({ name, fault, content, lock }: State): Check[] {
  const warnings = [
    ...(content?.warnings ?? []),
    ...(lock.status === 'held' ? [`It is locked: ${lock.description}.`] : []),
  ];
  return [
    ...(fault ? [{ status: 'failed', message: `${name}: ${fault}` } satisfies Check] : []),
    ...warnings.map((warning): Check => ({ status: 'warning', message: `${name}: ${warning}` })),
  ];
}

function lockCheck(states: readonly State[]): Check {
  const unknown = states.map(({ lock }) => lock).find((lock) => lock.status === 'unknown');
  if (!unknown) return { status: 'ok', message: 'Locks can be read.' };
  const consequence =
    'Locks cannot be read, so a new difference is provisional for 10 minutes and no lock blocks a repair.';
  return { status: 'warning', message: [consequence, unknown.reason].filter(Boolean).join(' ') };
}

async function historyCheck(source: WatchedSource): Promise<Check> {
  try {
    const [handle] = await source.list();
    if (!handle?.history) return { status: 'ok', message: 'It keeps no earlier states.' };
    const [earlier] = await handle.history(1);
    return {
      status: 'ok',
      message: earlier ? 'Earlier states can be listed.' : `${handle.name} has no earlier state.`,
    };
  } catch (error) {
    return { status: 'warning', message: `Earlier states cannot be listed. ${explain(error)}` };
  }
}

async function connectionChecks(
  { account, fault, allowRepairs }: Connection,
  own: readonly Target[],
): Promise<Check[]> {
  if (!account) return [{ status: 'failed', message: fault }];
  try {
    const checks = await account.diagnose(own);
    if (own.length === 0)
      checks.push({ status: 'warning', message: 'No state has a service for it. Check its `states`.' });
    const blocker = await account.writeBlocker();
    const ready = allowRepairs
      ? 'Repairs are allowed, and their credentials are accepted. No write was tried.'
      : 'Repairs are switched off.';
    const repairs: Check = blocker
      ? { status: allowRepairs ? 'failed' : 'warning', message: `It can read but not repair. ${blocker}` }
      : { status: 'ok', message: ready };
    return [...checks, repairs];
  } catch (error) {
    return [{ status: 'failed', message: explain(error) }];
  }
}

// Tries every source and connection, and says what is missing.
import type { Diagnosis } from '../../api/sources.ts';
import type { Check } from '../../core/check.ts';
import { explain } from '../../core/failure.ts';
import { count } from '../../core/text/words.ts';
import { codeSubjects } from '../code/code-status.ts';
import type { CodeStore } from '../code/code-store.ts';
import type { Connection } from '../scan/connections.ts';
import type { WatchedSource } from '../states/state-reader.ts';
import { believedStates, type State, type StateSet } from '../states/state-set.ts';
import { type Target, type TargetRules, targetsIn, targetsOn } from '../targets/targets.ts';

const ok = (message: string): Check => ({ status: 'ok', message });
const warning = (message: string): Check => ({ status: 'warning', message });
const failed = (message: string): Check => ({ status: 'failed', message });

export async function diagnose(
  sources: readonly WatchedSource[],
  stateSet: StateSet,
  rules: TargetRules,
  codeStore: CodeStore,
): Promise<Diagnosis> {
  const targets = targetsIn(stateSet, rules);
  const relevant = rules.connections
    .map((connection) => ({ connection, own: targetsOn(connection, targets.values()) }))
    .filter(({ connection, own }) => !connection.isImplied || own.length > 0);
  const refreshed = codeStore.refresh();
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
  await refreshed;
  return { subjects: [...subjects, ...codeSubjects(codeStore)] };
}

async function sourceChecks(source: WatchedSource, stateSet: StateSet): Promise<Check[]> {
  const fault = stateSet.sources.find(({ name }) => name === source.name)?.fault;
  if (fault) return [failed(fault)];
  const states = stateSet.states.filter((state) => state.source === source.name);
  if (states.length === 0) return [failed('It holds no state of its own. Check its path, prefix or filters.')];

  const read = believedStates({ ...stateSet, states });
  const supported = read.reduce((sum, { content }) => sum + content.resources.length, 0);
  const summary = `Read ${count(read.length, 'state')}, with ${count(supported, 'resource')} that Driftline compares.`;
  return [
    ...(read.length > 0 ? [supported > 0 ? ok(summary) : warning(summary)] : []),
    ...states.flatMap(stateChecks),
    lockCheck(states),
    await historyCheck(source),
  ];
}

function stateChecks({ name, fault, content, lock }: State): Check[] {
  return [
    ...(fault ? [failed(`${name}: ${fault}`)] : []),
    ...(content?.warnings ?? []).map((text) => warning(`${name}: ${text}`)),
    ...(lock.status === 'held' ? [warning(`${name}: It is locked: ${lock.description}.`)] : []),
  ];
}

function lockCheck(states: readonly State[]): Check {
  const unknown = states.map(({ lock }) => lock).find((lock) => lock.status === 'unknown');
  if (!unknown) return ok('Locks can be read.');
  const consequence =
    'Locks cannot be read, so a new difference alerts nobody for 10 minutes, in case an apply is running, and no lock blocks a repair.';
  return warning([consequence, unknown.reason].filter(Boolean).join(' '));
}

async function historyCheck(source: WatchedSource): Promise<Check> {
  try {
    const [handle] = await source.list();
    if (!handle?.history) return ok('It keeps no earlier states.');
    const [earlier] = await handle.history(1);
    return ok(earlier ? 'Earlier states can be listed.' : `${handle.name} has no earlier state.`);
  } catch (error) {
    return warning(`Earlier states cannot be listed. ${explain(error)}`);
  }
}

async function connectionChecks(
  { account, fault, allowRepairs }: Connection,
  own: readonly Target[],
): Promise<Check[]> {
  if (!account) return [failed(fault)];
  try {
    const checks = await account.diagnose(own);
    if (own.length === 0) checks.push(warning('No state has a service for it. Check its `states`.'));
    const blocker = await account.writeBlocker();
    if (blocker) return [...checks, (allowRepairs ? failed : warning)(`It can read but not repair. ${blocker}`)];
    if (!allowRepairs) return [...checks, ok('Repairs are switched off.')];
    return [...checks, ok('Repairs are allowed, and their credentials are accepted. No write was tried.')];
  } catch (error) {
    return [failed(explain(error))];
  }
}

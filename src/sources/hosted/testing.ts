import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { explain } from '../../core/failure.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';

/** A context whose every request goes to `fetch`, and whose clock moves only by sleeping. */
export function testContext(
  fetch: SourceContext['fetch'],
  environment: SourceContext['environment'] = {},
): SourceContext {
  let time = Date.parse('2026-03-02T09:00:00Z');
  const sleep = async (ms: number): Promise<void> => {
    const end = time + ms;
    await Promise.resolve();
    time = Math.max(time, end);
  };
  return {
    fetch,
    environment,
    clock: { now: () => time, sleep },
    folder: '.',
    reveal: (secret) => ('env' in secret && environment[secret.env]) || '',
  };
}

/** A home folder that holds one file, until the test ends. */
export function homeWith(file: string, text: string): string {
  const home = mkdtempSync(join(tmpdir(), 'driftline-home-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), text);
  return home;
}

export async function onlyState(source: Source): Promise<StateHandle> {
  const [state, ...others] = await source.list();
  if (!state || others.length > 0) throw new Error('Expected exactly one state.');
  return state;
}

export async function namesIn(source: Source): Promise<string[]> {
  return (await source.list()).map(({ name }) => name);
}

/** The text of a state, or the message of the `Failure` that reading it gives. */
export function textOf(state: Pick<StateHandle, 'read'>): Promise<string> {
  return state.read().then((bytes) => new TextDecoder().decode(bytes), explain);
}

export function failureOf(attempt: Promise<unknown>): Promise<string> {
  return attempt.then(() => Promise.reject(new Error('Expected a failure.')), explain);
}

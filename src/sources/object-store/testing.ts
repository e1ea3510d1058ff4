import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { Source, SourceContext, StateHandle } from '../source.ts';

export const TERRAFORM_LOCK = '{"Operation":"OperationTypeApply","Who":"dana@ci","Created":"2026-03-01T10:00:00Z"}';
export const PULUMI_LOCK = '{"pid":7,"username":"dana","hostname":"ci","timestamp":"2026-03-01T11:00:00+01:00"}';
export const APPLYING = { status: 'held', description: 'apply by dana@ci, since 2026-03-01T10:00:00.000Z' };
export const UPDATING = { status: 'held', description: 'update by dana@ci, since 2026-03-01T10:00:00.000Z' };
export const FREE = { status: 'free' };

/** A context whose folder, which is also its home, holds only `files`. */
export function testContext(variables: Record<string, string> = {}, files: Record<string, string> = {}): SourceContext {
  const folder = mkdtempSync(join(tmpdir(), 'driftline-source-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return {
    folder,
    environment: Object.assign(variables, { HOME: folder }),
    fetch: () => Promise.reject(new Error('The SDKs bring their own HTTP clients.')),
    clock: { now: Date.now, sleep: async () => {} },
    reveal: (secret) => ('env' in secret && variables[secret.env]) || '',
  };
}

/** Refuses, before any name is looked up, each connection that is not to one of `urls`, and lists them. */
export function confineTo(...urls: string[]): string[] {
  const allowed = urls.map((url) => new URL(url).host);
  const refused: string[] = [];
  const { connect } = Socket.prototype;
  const spy = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (this: Socket, ...args: unknown[]) {
    const { host, port } = args.flat()[0] as { host?: string; port?: number };
    if (allowed.includes(`${host}:${port}`)) return Reflect.apply(connect, this, args);
    refused.push(`${host}:${port}`);
    throw new Error('The test allows no such connection.');
  });
  onTestFinished(() => spy.mockRestore());
  return refused;
}

export async function textOf(state: Pick<StateHandle, 'read'> | undefined): Promise<string> {
  return new TextDecoder().decode(await state?.read());
}

export async function historyOf(state: StateHandle | undefined, limit = 10): Promise<string[]> {
  return Promise.all(((await state?.history?.(limit)) ?? []).map(textOf));
}

/** Each state's name, text and lock. */
export async function statesIn(source: Source): Promise<unknown[][]> {
  return Promise.all((await source.list()).map(async (state) => [state.name, await textOf(state), state.lock]));
}

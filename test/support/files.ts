import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Recorded exchanges and real states. Tests that need them are skipped when this is not set. */
export const CORPUS = process.env.DRIFTLINE_CORPUS;

export function corpusJson(path) {
  return JSON.parse(readFileSync(join(CORPUS, path), 'utf8'));
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'driftline-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The bytes of every file in a folder, to search for what must not be stored. */
export function contentsOf(folder) {
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();
}

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileChange } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import { writeFailure } from '../write-text.ts';

/** All of them or none: each is written beside its file, and only then do they take the files' places. */
export function writeFiles(top: string, files: readonly FileChange[]): void {
  const staged = files.map((file) => {
    const named = join(top, file.path);
    // A link stays a link. The working copy's reader has refused any that leads outside.
    const target = existsSync(named) ? realpathSync(named) : named;
    return { ...file, target, draft: `${target}.driftline-${process.pid}` };
  });
  const replaced: typeof staged = [];
  let current = '';
  try {
    for (const { path, target, draft, before, after } of staged) {
      current = path;
      if ((existsSync(target) ? readFileSync(target, 'utf8') : undefined) !== before)
        throw new Failure(`${path} has changed since the patch was made, so nothing was written. Run this again.`);
      mkdirSync(dirname(target), { recursive: true });
      const mode = before === undefined ? undefined : statSync(target).mode;
      writeFileSync(draft, after, { flag: 'wx', mode, flush: true });
      if (mode !== undefined) chmodSync(draft, mode);
    }
    for (const file of staged) {
      current = file.path;
      renameSync(file.draft, file.target);
      replaced.push(file);
    }
  } catch (error) {
    for (const { target, before } of replaced) before === undefined ? rmSync(target) : writeFileSync(target, before);
    for (const { draft } of staged) if (existsSync(draft)) rmSync(draft);
    throw writeFailure(current, error);
  }
}

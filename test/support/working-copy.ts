import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from './files.ts';

/** Git, with none of this machine's configuration. */
export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** Null removes a file, and `{ linkTo }` makes a symbolic link. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path);
    else if (content.linkTo) symlinkSync(content.linkTo, path);
    else writeFileSync(path, content);
  }
  return folder;
}

export function workingCopy(files, folder = temporaryFolder()) {
  const identity = ['-c', 'user.name=Ana', '-c', 'user.email=ana@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: folder, env: GIT_ENV, stdio: 'pipe' });
  const commit = (changes) => {
    writeFiles(folder, changes);
    git('add', '--all');
    git('commit', '--message=Change');
  };
  mkdirSync(folder, { recursive: true });
  git('init', '--initial-branch=main', '--template=');
  commit(files);
  return { folder, git, commit };
}

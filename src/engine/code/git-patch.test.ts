import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gitPatch } from './git-patch.ts';

const masked = (text) => text.replaceAll('hunter2', '‹secret›');
const filler = '# ünïcode\n'.repeat(8000);

test.each([
  ['a plain change', 'a\nw = 1\nb\n', 'a\nw = 2\nb\n', false],
  ['no last newline', 'a\nw = 1', 'a\nw = 2', false],
  ['CRLF', 'a\r\nw = 1\r\nb\r\n', 'a\r\nw = 2\r\nb\r\n', false],
  ['a new file', undefined, 'w = 2\n', false],
  ['a secret two lines away', 't = "hunter2"\na\nw = 1\nb\nc\n', 't = "hunter2"\na\nw = 2\nb\nc\n', false],
  ['a secret on the next line', `${filler}w = 1\nt = "hunter2"\n`, `${filler}w = 200\nt = "hunter2"\n`, true],
  ['a secret on the changed line', 'x = { w = 1, t = "hunter2" }\n', 'x = { w = 2, t = "hunter2" }\n', true],
  ['a secret that is realigned', 't = "hunter2"\n', 't      = "hunter2"\nweight = 2\n', true],
])('git applies a patch with %s, which shows no secret', async (_, before, after, isDelta) => {
  const folder = mkdtempSync(join(tmpdir(), 'driftline-patch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = 'my "prød".tfvars';
  if (before !== undefined) writeFileSync(join(folder, path), before);
  const blobs = vi.spyOn(Blob.prototype, 'stream');
  onTestFinished(() => blobs.mockRestore());

  const patch = await gitPatch(
    [
      { path, before, after },
      { path: 'new.tf', after: 'a\n' },
    ],
    masked,
  );

  expect(patch.includes('GIT binary patch')).toBe(isDelta);
  const beforeDeflating = await Promise.all(blobs.mock.contexts.map((blob) => blob.text()));
  expect(patch + beforeDeflating).not.toContain('hunter2');
  execFileSync('git', ['apply'], { cwd: folder, input: patch, stdio: 'pipe' });
  expect(readFileSync(join(folder, path), 'utf8')).toBe(after);
  expect(readFileSync(join(folder, 'new.tf'), 'utf8')).toBe('a\n');
});

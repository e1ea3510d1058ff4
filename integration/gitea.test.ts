import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { asCode, asText } from '../src/cli/output/markdown.ts';
import { diffBlock } from '../src/core/text/markdown.ts';
import { ask, FILES, hostSuite, repositoryIn, say, WEIGHT } from '../test/support/hosted.ts';
import { keepThroughEngine } from '../test/support/hosted-keep.ts';
import { type Gitea, startGitea } from './gitea.ts';

let gitea: Gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

hostSuite((files) => gitea.repository(files));
keepThroughEngine((files) => gitea.repository(files));

test("users' text mentions nobody, where the same name unescaped does", async () => {
  const [escaped, plain] = [await gitea.repository(FILES), await gitea.repository(FILES)];
  const text = [asText('by @dana today'), asCode('by @dana today'), '- Changed', diffBlock(['+ @dana ']).join('\n')];
  await ask(repositoryIn(escaped), WEIGHT, { title: 'By @dana today', description: text.join('\n\n') });
  await say(escaped, text.join('\n\n'));
  await ask(repositoryIn(plain));
  await say(plain, 'by @dana today');
  await vi.waitFor(async () => expect(await gitea.mentions()).not.toBe(0), 10_000);
  expect(await gitea.mentions()).toBe(1);
});

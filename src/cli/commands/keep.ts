import type { CodeView } from '../../api/code.ts';
import type { ServiceView } from '../../api/views.ts';
import { CodeBasis } from '../../api/working-copy.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import { Failure } from '../../core/failure.ts';
import { createMask } from '../../core/secrets/mask.ts';
import { count } from '../../core/text/words.ts';
import { isUnder } from '../../core/value/glob.ts';
import { keepInCode } from '../../engine/code/keep.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { type Client, clientFor } from '../client.ts';
import { describeKeeping } from '../keep/wording.ts';
import { openWorkingCopy, type WorkingCopyOptions } from '../keep/working-copy.ts';
import { writeFiles } from '../keep/write-files.ts';
import { patternOf, readService, requireFields, routeOf } from '../named-service.ts';
import { Prompter } from '../repair/consent.ts';
import { print, printable } from '../terminal.ts';

const EXIT = { done: 0, declined: 1, dryRun: 2, leftByHand: 3 };

interface Options extends WorkingCopyOptions {
  path?: string[];
  dryRun?: boolean;
  yes?: boolean;
}

export async function keep(name: string, options: Options): Promise<void> {
  // The data folder is given back before anyone is asked.
  const client = await clientFor(options);
  const read = await readChosen(client, name, options.path).finally(() => client.close());
  if (!read) return print(options.path ? 'Nothing differs at those paths.' : 'There is nothing to keep.');

  const { report, resources, states, subjects } = read;
  const provider = PROVIDERS.find((one) => one.name === report.provider);
  if (!provider) throw new Failure(`${report.name} is known only from a plan, so its code cannot be patched.`);
  const { top, codeStore } = await openWorkingCopy(states, options);
  const mask = client.mask ?? createMask(crypto.getRandomValues(new Uint8Array(32)));
  const { patch, view } = await keepInCode({ report, provider, resources, subjects }, { codeStore, mask });
  if (view.repository?.fault) throw new Failure(`The working copy cannot be read. ${view.repository.fault}`);
  // Without the dashboard's key, what only a state marks as secret cannot be told in the lines around a change.
  print(describeKeeping(view, client.mask !== undefined) || 'There is nothing to keep.');

  if (options.dryRun) process.exitCode = patch || view.snippets.length > 0 ? EXIT.dryRun : EXIT.done;
  else if (patch && !options.yes && !(await agrees(`Change ${count(patch.files.length, 'file')} in ${top}?`))) {
    print('\nNothing was written.');
    process.exitCode = EXIT.declined;
  } else {
    if (patch) writeFiles(top, patch.files);
    if (patch || view.snippets.length > 0) print(`\n${printable(outcomeOf(view))}`);
    process.exitCode = view.snippets.length > 0 ? EXIT.leftByHand : EXIT.done;
  }
}

/** Undefined when nothing differs at the paths. Without any, there are no `subjects`, which stands for all. */
async function readChosen(
  client: Client,
  name: string,
  globs?: string[],
): Promise<(CodeBasis & { subjects?: string[] }) | undefined> {
  const patterns = globs?.map(patternOf);
  const view = await readService(client, name);
  requireRead(view);
  if (patterns) await requireFields(client, view, patterns);
  const basis = await client.call(CodeBasis, `${routeOf(view.report)}/code-basis`);
  const subjects = basis.report.resources.flatMap(({ key, differences, absorbed, aheadOfState }) =>
    [...differences, ...absorbed, ...aheadOfState]
      .filter(({ path }) => patterns?.some((pattern) => isUnder(path, pattern)) ?? true)
      .map((difference) => subjectOf(key, difference)),
  );
  const gone = basis.report.resources.find(({ status }) => status === 'missing');
  if (subjects.length > 0 || (gone && !patterns)) return { ...basis, subjects: patterns && subjects };
  if (gone)
    throw new Failure(`The CDN no longer has ${gone.address}, so its paths cannot be compared. Try without --path.`);
  return undefined;
}

function requireRead({ report, unknownReason }: ServiceView): void {
  if (report.resources.some(({ status }) => status === 'unknown'))
    throw new Failure(`The service could not be read. ${unknownReason}`);
}

async function agrees(question: string): Promise<boolean> {
  const prompter = new Prompter();
  return prompter.agrees(question).finally(() => prompter.close());
}

function outcomeOf({ patch, snippets }: CodeView): string {
  const changed = patch ? `Changed ${patch.files.map(({ path }) => path).join(', ')}.` : 'No file was changed.';
  const left = snippets.length > 0 ? ` Merge ${count(snippets.length, 'snippet')} by hand.` : '';
  return `${changed}${left} ${left ? 'Then read' : 'Read'} the plan, and commit.`;
}

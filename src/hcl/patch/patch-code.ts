// The smallest edit that makes the code ask for the live values, and the reason for each that it cannot.

import type { FileChange } from '../../core/code/code.ts';
import { groupBy } from '../../core/collections.ts';
import type { Code } from '../trace/code.ts';
import type { Edit } from './edit.ts';
import { isObjection } from './options.ts';
import { obstacleTo, optionsFor, unmet } from './plan.ts';
import { unseenDeclarations, unseenVariable } from './unseen.ts';
import { type Attempt, verify } from './verify.ts';
import { type Objection, objection, placeOfChange, type Refusal, type Wanted } from './wanted.ts';

export type { Refusal, Wanted };

export interface Patch {
  files: FileChange[];
  refused: Refusal[];
}

interface Try extends Attempt {
  id: string;
  /** What to try if these edits fail. */
  next: Edit[][];
  /** Why it has no edits, or why its first failed. That is the reason that a reader would give. */
  objection?: Objection;
}

/** Each loads the code again. A few are usual, however many changes there are. */
const MOST_TRIALS = 40;

/** `others` are the other roots of the same repository, in which nothing may change. */
export async function patchCode(
  code: Code,
  wanted: readonly Wanted[],
  { others = [] }: { others?: readonly Code[] } = {},
): Promise<Patch> {
  const refused = new Map<string, Objection>();
  for (const one of wanted) {
    const found = objectionTo(code, one);
    if (found) refused.set(one.id, found);
  }
  const standing = <T extends { id: string }>(all: readonly T[]): T[] => all.filter(({ id }) => !refused.has(id));
  let trials = 0;

  function giveUp(tries: readonly Try[], reason: Objection): void {
    for (const { id, change } of standing(tries))
      refused.set(id, { ...reason, location: reason.location ?? code.locate(change.address, change.path) });
  }

  /** Tries again without what failed, until all that is left holds together. */
  async function settle(all: readonly Try[]): Promise<FileChange[]> {
    for (let tries = standing(all); tries.length > 0; tries = standing(tries)) {
      if (++trials > MOST_TRIALS) {
        giveUp(
          tries,
          objection(
            'unsupported',
            'Too many of these changes depend on each other to be checked together. Keep fewer at a time.',
          ),
        );
        break;
      }
      const { files, faults, doubt } = await verify(code, others, tries);
      if (faults.size === 0 && !doubt) return files;
      const causes = [...faults].filter(([{ edits }]) => edits.length > 0);
      // A change without edits of its own may yet be served by the next that is tried for another.
      for (const [failed, fault] of causes.length > 0 ? causes : faults) retry(failed, fault);
      if (faults.size === 0 && doubt) await narrow(tries, doubt);
    }
    return [];
  }

  function retry(failed: Try, fault: Objection): void {
    failed.objection ??= fault;
    const edits = failed.next.shift();
    if (edits) failed.edits = edits;
    else giveUp([failed], failed.objection);
  }

  async function narrow(tries: readonly Try[], doubt: Objection): Promise<void> {
    const ids = [...groupBy(tries, ({ id }) => id).values()];
    if (ids.length === 1) {
      for (const one of tries) retry(one, doubt);
      return;
    }
    const [first, second] = [ids.slice(0, ids.length >> 1).flat(), ids.slice(ids.length >> 1).flat()];
    const progress = (): number => tries.reduce((left, { next }) => left + next.length, -refused.size);
    const before = progress();
    await settle(first);
    await settle(second);
    if (progress() === before)
      giveUp(second, objection('unsupported', 'This cannot be made together with the other changes.'));
  }

  const tries = standing(wanted).flatMap((one) => triesFor(code, one));
  const files = await settle(tries);
  const unseen = unseenDeclarations(code, others, files);
  if (unseen) giveUp(tries, unseen);
  return { files: unseen ? [] : files, refused: Array.from(refused, ([id, found]) => ({ id, ...found })) };
}

function triesFor(code: Code, { id, changes }: Wanted): Try[] {
  return changes.map((change) => {
    const options = optionsFor(code, change);
    if (isObjection(options)) return { id, change, edits: [], next: [], objection: options };
    const [edits = [], ...next] = options;
    return { id, change, edits, next };
  });
}

/** What is plain before any edit is tried. */
function objectionTo(code: Code, wanted: Wanted): Objection | undefined {
  const { changes, recorded = [] } = wanted;
  const open = changes.filter((change) => unmet(code, change) !== undefined);
  const [first] = changes;
  if (!first) return objection('unsupported', 'There is nothing that code could say of this.');
  if (open.length === 0)
    return (
      unseenVariable(code, wanted, open) ?? {
        ...objection('already', 'The code already asks for the live value. The next apply records it.'),
        location: code.locate(first.address, first.path),
      }
    );

  const obstacle = open.map((change) => obstacleTo(code, change)).find(Boolean);
  if (obstacle) return obstacle;
  const places = new Set(open.map(placeOfChange));
  const moved = recorded
    .filter((change) => places.has(placeOfChange(change)))
    .map((change) => unmet(code, change, true))
    .find(Boolean);
  const reason =
    'The code says neither what the state has nor what is live. It has changed since the last apply, or is applied with a variable that is not in the repository.';
  return moved ? objection('moved-on', reason, moved.at.origin.node) : unseenVariable(code, wanted, open);
}

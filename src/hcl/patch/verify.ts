// Loads the patched code, and requires that what is wanted now holds and that nothing else has changed.
import type { CodeChange, FileChange } from '../../core/code/code.ts';
import { groupBy, once, oncePer, unique } from '../../core/collections.ts';
import { explain, fallBackOn } from '../../core/failure.ts';
import { count, quoted, quotedList } from '../../core/text/words.ts';
import type { Range } from '../parse/syntax.ts';
import type { Code } from '../trace/code.ts';
import type { PlanFailure } from '../trace/failures.ts';
import { Blame } from './blame.ts';
import { type Edit, placeOf } from './edit.ts';
import { filesWith } from './files.ts';
import { holderOf, unmet } from './plan.ts';
import { referenceFinder } from './references.ts';
import { type SideEffect, sideEffects } from './side-effects.ts';
import { type Objection, objection } from './wanted.ts';

/** One change, and the edits that are tried for it. It may have none, and count on those of another. */
export interface Attempt {
  change: CodeChange;
  edits: readonly Edit[];
}

export interface Verdict<T> {
  files: FileChange[];
  faults: Map<T, Objection>;
  /** A fault that cannot be laid to one attempt. */
  doubt?: Objection;
}

const MOST_INSTANCES = 50;

export async function verify<T extends Attempt>(
  code: Code,
  others: readonly Code[],
  attempts: readonly T[],
): Promise<Verdict<T>> {
  const clashes = clashesAmong(attempts);
  if (clashes.size > 0) return { files: [], faults: clashes };
  const files = filesWith(attempts.flatMap(({ edits }) => edits));
  const faults = new Map<T, Objection>();
  let after: Code;
  let effects: SideEffect[];
  try {
    after = await code.withChanges(files);
    effects = [
      ...sideEffects(
        code,
        after,
        attempts.map(({ change }) => change),
      ),
      ...(await effectsOn(others, files)),
    ];
  } catch (error) {
    explain(error);
    return {
      files,
      faults,
      doubt: objection('unsupported', 'Driftline could not write this so that the code still loads.'),
    };
  }

  const referenceTo = once(() => referenceFinder(after));
  for (const attempt of attempts) {
    const { address, path, value } = attempt.change;
    const removed = path.length === 0 && value === undefined ? code.instances.get(address) : undefined;
    const reference = removed && referenceTo()(address, removed.block, !removed.value.madeFor);
    const at = reference && inOldText(code, reference);
    if (reference)
      faults.set(attempt, objection('referred', 'Other code refers to this resource, so it cannot simply go.', at));
  }

  const blame = new Blame<T>();
  for (const attempt of attempts) for (const edit of attempt.edits) blame.note(edit, attempt);
  const byOwners = new Map<ReadonlySet<T> | undefined, SideEffect[]>();
  for (const effect of effects) {
    const owners = blame.for(effect);
    const same = byOwners.get(owners) ?? [];
    same.push(effect);
    byOwners.set(owners, same);
  }
  for (const [owners = [], caused] of byOwners) {
    const shared = sharing(caused);
    for (const attempt of owners) if (!faults.has(attempt)) faults.set(attempt, shared(attempt));
  }

  for (const attempt of attempts) {
    const found = unmet(after, attempt.change);
    if (found === undefined || faults.has(attempt) || isRemovedByIndex(code, after, attempt)) continue;
    const reason = found?.name
      ? `The code that makes these blocks has no way to give this one its ${quoted(found.name)}.`
      : 'The code works on this value before it uses it, so no edit that Driftline knows gives the live one.';
    faults.set(attempt, {
      ...objection('computed', reason),
      location: code.locate(attempt.change.address, attempt.change.path),
    });
  }
  const unexplained = byOwners.get(undefined);
  const doubt = unexplained && attempts[0] && sharing(unexplained)(attempts[0]);
  return { files, faults, doubt: doubt ?? (faults.size === 0 ? await newFailure(code, after) : undefined) };
}

/** The next item has then taken its index. That all the others are still there is checked as for any change. */
function isRemovedByIndex(before: Code, after: Code, { change: { address, path, value }, edits }: Attempt): boolean {
  if (value !== undefined || typeof path.at(-1) !== 'number' || edits.length === 0) return false;
  const [was, now] = [before, after].map((code) => {
    const holder = code.walk(address, path)?.values.at(-2);
    return holder && holderOf(holder, path.at(-1));
  });
  return was?.kind === 'list' && now?.kind === 'list' && now.items.length < was.items.length;
}

async function newFailure(before: Code, after: Code): Promise<Objection | undefined> {
  const failuresOf = (code: Code): ReturnType<Code['failures']> =>
    code.failures().catch(fallBackOn(new Map<string, PlanFailure>()));
  for (const [name, { kind, at }] of await failuresOf(after)) {
    if ((await failuresOf(before)).has(name)) continue;
    return kind === 'validation'
      ? objection('unsupported', "A variable's validation would refuse the live value.", inOldText(before, at))
      : objection('referred', 'An output or a local refers to what would go.', inOldText(before, at));
  }
  return undefined;
}

async function effectsOn(others: readonly Code[], files: readonly FileChange[]): Promise<SideEffect[]> {
  const effects: SideEffect[][] = [];
  for (const other of others.filter((one) => files.some(({ path }) => one.files.has(path)))) {
    const { module, workspace, varFiles } = other.root;
    const root = [module || '.', workspace, ...varFiles].filter(Boolean).join(', ');
    const found = sideEffects(other, await other.withChanges(files), []);
    effects.push(found.map((effect) => ({ ...effect, address: `${effect.address} (${root})` })));
  }
  return effects.flat();
}

function sharing(effects: readonly SideEffect[]): (attempt: Attempt) => Objection {
  const byAddress = groupBy(effects, ({ address }) => address);
  const first = [...byAddress.keys()].slice(0, MOST_INSTANCES + 1);
  const fieldsOf = oncePer(
    (address: string) => address,
    (address) => unique((byAddress.get(address) ?? []).flatMap(({ field }) => field ?? [])),
  );
  return ({ change: { address }, edits: [edit] }) => {
    const others = byAddress.size - Number(byAddress.has(address));
    const at = edit?.kind === 'remove' ? edit.item : edit?.target;
    if (others === 0)
      return objection(
        'shared',
        `The same code sets more of this resource, in ${quotedList(fieldsOf(address))}, which would change too.`,
        at,
      );
    const instances = first.filter((one) => one !== address).slice(0, MOST_INSTANCES);
    return {
      ...objection(
        'shared',
        `The same code is used by ${count(others, 'other instance')}, which would change too.`,
        at,
      ),
      instances,
    };
  };
}

/** Two changes may want different things of the same text. */
function clashesAmong<T extends Attempt>(attempts: readonly T[]): Map<T, Objection> {
  const claims = attempts.flatMap((attempt) =>
    attempt.edits.flatMap((edit) => claimsOf(edit).map((claim) => ({ ...claim, attempt, edit }))),
  );
  const clashes = new Map<T, Objection>();
  for (const rivals of groupBy(claims, ({ place }) => place).values()) {
    if (rivals.every(({ text }) => text === rivals[0]?.text)) continue;
    const instances = unique(rivals.map(({ attempt }) => attempt.change.address)).slice(0, MOST_INSTANCES);
    const reason = 'The same code gives several values, which now differ from each other.';
    for (const { attempt, edit } of rivals)
      clashes.set(attempt, { ...objection('shared', reason, edit.target), instances });
  }
  return clashes;
}

function claimsOf(edit: Edit): { place: string; text: string }[] {
  if (edit.kind === 'replace')
    return edit.edits.map(({ start, end, text }) => ({ place: `${end} ${placeOf({ ...edit.target, start })}`, text }));
  const isScalar = edit.kind === 'insert' && edit.name !== undefined && typeof edit.value !== 'object';
  return isScalar ? [{ place: `${placeOf(edit.container)}\n${edit.name}`, text: String(edit.value) }] : [];
}

/** A line is named as the reader has it, before the patch. */
function inOldText(code: Code, { file, start, end }: Range): Range | undefined {
  const old = code.files.get(file.path);
  const lineStart = file.text.lastIndexOf('\n', start) + 1;
  const at = old?.text.indexOf(file.text.slice(lineStart, end)) ?? -1;
  return old && at >= 0 ? { file: old, start: at, end: at } : undefined;
}

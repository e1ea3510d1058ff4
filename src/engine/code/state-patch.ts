// The part of a patch that keeps one state's differences.

import type { Fallback } from '../../api/code.ts';
import type { CodeChange, FileChange } from '../../core/code/code.ts';
import type { Changes } from '../../core/codegen/changes.ts';
import { groupBy, oncePerObject, unique } from '../../core/collections.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { quotedList } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Path } from '../../core/value/value.ts';
import { patchCode } from '../../hcl/patch/patch-code.ts';
import type { Code } from '../../hcl/trace/code.ts';
import { type Agreement, agreementOn } from './agreement.ts';
import type { Chosen, ServiceCode } from './chosen.ts';
import type { CodeStore, LoadedCode, StateCode } from './code-store.ts';
import type { CodeReading } from './meaning/code-fields.ts';
import type { Outcome } from './snippets.ts';

export type Codes = Pick<CodeStore, 'of' | 'current' | 'besides' | 'allBeside'>;

interface Context {
  service: ServiceCode;
  stateName: string;
  loaded: LoadedCode;
  codeStore: Codes;
  mask: Mask;
  /** What the patch changes for other states. */
  files: readonly FileChange[];
}

export interface StatePatch {
  /** With those of the other states. Absent when this one adds nothing. */
  files?: FileChange[];
  subjects: string[];
  /** The subjects whose live value the code has. */
  already: string[];
  outcomes: Map<Chosen, Outcome>;
}

/** Differences that are kept together or not at all. */
interface Unit extends Changes {
  id: string;
  chosen: Chosen;
  subjects: string[];
  /** Of the first. */
  path: Path;
}

type Why = Omit<Fallback, 'subjects'>;

const NOT_FOUND = 'The code has nothing that matches what is to go. If it has been taken out already, apply the code.';
const OF_ANOTHER =
  "The code gives this resource or its service another name than state has. It has changed since the last apply, or is read with another environment's variables.";

export async function patchState(context: Context, chosen: readonly Chosen[]): Promise<StatePatch> {
  const { service, stateName, loaded, codeStore, files } = context;
  const patched = (code: Code): Promise<Code> | Code => (files.length > 0 ? code.withChanges(files) : code);
  const code = await patched(loaded.code);
  const units = chosen.flatMap((one) => unitsOf(one, service)).map((unit, index) => ({ ...unit, id: String(index) }));

  const agreementOf = agreementsIn(context);
  const refused = new Map<string, Why>();
  for (const unit of units) {
    const why = agreementOf(unit.chosen).isOfAnother ? { reason: OF_ANOTHER } : obstacleTo(unit, context);
    if (!why) continue;
    const { resource } = unit.chosen;
    const { address, path } = unit.changes[0] ?? { ...resource, path: service.provider.codePath(resource, unit.path) };
    refused.set(unit.id, { ...why, location: code.locate(address, path) });
  }
  const wanted = units
    .filter(({ id }) => !refused.has(id))
    .map((unit) => ({ ...unit, isAsInState: agreementOf(unit.chosen).hasAsInState(unit.path[0] ?? '') }));
  const besides = [...codeStore.besides(stateName)];
  const others = await Promise.all(
    besides.flatMap(([, other]) => (other.code && !other.fault ? patched(other.code) : [])),
  );
  const made = await patchCode(code, wanted, { others });

  const already = new Set<string>();
  for (const { id, cause, reason, location, instances } of made.refused) {
    const isUnfound = cause === 'already' && wanted.find((unit) => unit.id === id)?.changes.every(removesElement);
    if (cause === 'already' && !isUnfound) already.add(id);
    else refused.set(id, { reason: isUnfound ? NOT_FOUND : reason, location, instances: instances && [...instances] });
  }
  const unchecked = besides.filter(([, other]) => mayChangeUnseen(other, made.files, loaded)).map(([name]) => name);
  const isKept = ({ id }: Unit): boolean => !refused.has(id) && !already.has(id);
  if (unchecked.length > 0) {
    const reason = `The code of ${quotedList(unchecked)} cannot be read, and may use the files that would change.`;
    for (const { id } of wanted.filter(isKept)) refused.set(id, { reason });
  }

  const subjectsOf = (some: readonly Unit[]): string[] => some.flatMap(({ subjects }) => subjects);
  const outcomes = chosen.map((one): [Chosen, Outcome] => {
    const own = units.filter((unit) => unit.chosen === one);
    const reasons = own.flatMap(({ id, subjects }) => {
      const why = refused.get(id);
      return why ? [{ subjects, ...why }] : [];
    });
    return [one, { done: new Set(subjectsOf(own.filter(({ id }) => !refused.has(id)))), reasons: merged(reasons) }];
  });
  return {
    files: units.some(isKept) && made.files.length > 0 ? joined(files, made.files) : undefined,
    subjects: subjectsOf(units.filter(isKept)),
    already: subjectsOf(units.filter(({ id }) => already.has(id))),
    outcomes: new Map(outcomes),
  };
}

function agreementsIn({ service, stateName, loaded: { code }, mask }: Context): (chosen: Chosen) => Agreement {
  const { provider, report, resources } = service;
  const inState = new Map(resources.filter((one) => one.stateName === stateName).map((one) => [one.address, one]));
  const reports = new Map(report.resources.map((one) => [one.key, one]));
  const reading: CodeReading = { code, provider, mask, resourceAt: (address) => inState.get(address) };
  const on = oncePerObject((resource: Resource) => agreementOn(resource, reports.get(resource.key), reading));
  // What a service holds often has the same name in every environment.
  const own = [...inState.values()].filter(({ key, id }) => id === report.id && reports.has(key));
  const isElsewhere = own.some((resource) => on(resource).isOfAnother);
  return ({ resource }) => (isElsewhere ? { ...on(resource), isOfAnother: true } : on(resource));
}

function unitsOf(chosen: Chosen, { provider }: ServiceCode): Omit<Unit, 'id'>[] {
  const { resource, subjects, keepingOf } = chosen;
  if (!keepingOf)
    return [
      { chosen, subjects, path: [], changes: [{ address: resource.address, path: [] }], recorded: [], obstacles: [] },
    ];
  return provider.codeChanges(keepingOf(chosen.differences)).map(({ differences, ...changes }) => ({
    ...changes,
    chosen,
    path: differences[0]?.path ?? [],
    subjects: differences.map((one) => subjectOf(resource.key, one)),
  }));
}

function obstacleTo({ obstacles: [reason], chosen: { resource } }: Unit, context: Context): Why | undefined {
  if (reason) return { reason };
  const { service, codeStore, stateName } = context;
  const twins = service.resources.filter(
    (other) =>
      other.address === resource.address &&
      other.key !== resource.key &&
      other.stateName !== stateName &&
      codeStore.of(other.stateName)?.code === codeStore.of(stateName)?.code,
  );
  if (twins.length === 0) return undefined;
  const names = unique(twins.map((twin) => twin.stateName));
  return {
    reason: `The same code and variables are named for ${quotedList(names)}, which would change too.`,
    instances: names.map((name) => `${resource.address} in ${name}`),
  };
}

/** Code that spells an element's key in another way looks the same as code without that element. */
function removesElement({ path, value }: CodeChange): boolean {
  return value === undefined && typeof path.at(-1) === 'object';
}

/** Only a root's own variables and files are surely no part of a root that could not be loaded. */
function mayChangeUnseen(other: StateCode, files: readonly FileChange[], { root }: LoadedCode): boolean {
  if (other.code && !other.fault) return false;
  return files.some(({ path }) => {
    const folder = path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.';
    const isOwn = root.varFiles.includes(path) || (folder === root.module && folder !== other.root.module);
    return !isOwn || other.root.varFiles.includes(path);
  });
}

/** Each reason is given once. */
function merged(reasons: readonly Fallback[]): Fallback[] {
  const alike = groupBy(reasons, ({ reason, location, instances }) => JSON.stringify([reason, location, instances]));
  return [...alike.values()].flatMap((all) =>
    all.slice(0, 1).map((first) => ({ ...first, subjects: all.flatMap(({ subjects }) => subjects) })),
  );
}

function joined(earlier: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const files = new Map(earlier.map((file) => [file.path, file]));
  for (const file of later) files.set(file.path, { ...(files.get(file.path) ?? file), after: file.after });
  return [...files.values()];
}

// One service's differences as a patch to its code, and as snippets where that cannot be done.
import type { CodeView, Fallback, PatchView } from '../../api/code.ts';
import type { FileChange } from '../../core/code/code.ts';
import { siteOf } from '../../core/codegen/address.ts';
import { groupBy } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { redact } from '../../core/secrets/placeholder.ts';
import { count } from '../../core/text/words.ts';
import type { Repository } from '../../repositories/repository.ts';
import { type Chosen, chosenIn, type KeepChoice, type ServiceCode } from './chosen.ts';
import { codeMasker } from './code-secrets.ts';
import type { LoadedCode } from './code-store.ts';
import { gitPatch } from './git-patch.ts';
import { maskedDiffs } from './masked-diff.ts';
import { ignoredFields } from './meaning/ignored-fields.ts';
import { type Outcome, snippetsFor } from './snippets.ts';
import { type Codes, patchState } from './state-patch.ts';

export interface Patch {
  repository: Repository;
  revision: string;
  stateNames: string[];
  /** Not masked. */
  files: FileChange[];
  /** The differences that it keeps. */
  subjects: string[];
}

export interface Kept {
  /** Absent when it would change no file. */
  patch?: Patch;
  view: CodeView;
}

export async function keepInCode(
  service: ServiceCode,
  { codeStore, mask }: { codeStore: Codes; mask: Mask },
): Promise<Kept> {
  const { chosen, notes } = chosenIn(service, (resource) => {
    const code = codeStore.of(resource.stateName)?.code;
    return code ? ignoredFields(code, resource, service.provider, mask).map(({ path }) => path) : [];
  });
  const outcomes = new Map<Chosen, Outcome>();
  const refuse = (all: readonly Chosen[], reason: string): void => {
    for (const one of all) outcomes.set(one, { done: new Set(), reasons: [{ subjects: one.subjects, reason }] });
  };
  let patch: Patch | undefined;
  let repository: CodeView['repository'];
  let already = 0;

  const inTerraform = chosen.filter(({ resource }) => siteOf(resource).tool === 'terraform');
  for (const [stateName, own] of groupBy(inTerraform, ({ resource }) => resource.stateName)) {
    const named = codeStore.of(stateName);
    if (!named) continue;
    const loaded = await codeStore.current(stateName).catch(reasonOf);
    if (loaded === undefined) continue;
    if (!patch) repository = { name: named.repository.name, noun: named.repository.requests?.noun };
    if (typeof loaded === 'string') {
      if (!patch && repository) repository.fault = loaded;
      refuse(own, loaded);
    } else if (patch && (patch.repository !== loaded.repository || patch.revision !== loaded.tree.revision)) {
      refuse(own, `Its code is in ${loaded.repository.name}, apart from this patch. Keep it by itself.`);
    } else {
      const made = await patchState({ service, stateName, loaded, codeStore, mask, files: patch?.files ?? [] }, own);
      for (const [one, { done, reasons }] of made.outcomes)
        outcomes.set(one, { done, reasons: reasons.map((reason) => shown(reason, loaded)) });
      already += made.already.length;
      if (!made.files) continue;
      patch = {
        repository: loaded.repository,
        revision: loaded.tree.revision,
        stateNames: [...(patch?.stateNames ?? []), stateName],
        files: made.files,
        subjects: [...(patch?.subjects ?? []), ...made.subjects],
      };
    }
  }

  if (already > 0) notes.push(`The code already has the live value of ${count(already, 'difference')}. Apply it.`);
  const codes = patch?.stateNames.flatMap((name) => codeStore.allBeside(name));
  const masked = codes && codeMasker({ codes, resources: service.resources, mask });
  const view: CodeView = {
    ...(repository && { repository }),
    ...(patch && masked && { patch: await viewOf(patch, masked, service) }),
    snippets: snippetsFor(service, chosen, outcomes),
    notes,
  };
  return { patch, view };
}

async function viewOf(
  { revision, subjects, files }: Patch,
  masked: (text: string) => string,
  { hidesContext }: KeepChoice,
): Promise<PatchView> {
  const download = await gitPatch(files, masked, hidesContext);
  return { revision, subjects, files: maskedDiffs(files, masked, hidesContext), download };
}

function reasonOf(error: unknown): string {
  if (error instanceof Failure) return error.message;
  throw error;
}

function shown({ reason, location, ...rest }: Fallback, { repository, tree }: LoadedCode): Fallback {
  const url = location && repository.linkTo?.(location, tree.revision);
  return { ...rest, reason: redact(reason), ...(location && { location: url ? { ...location, url } : location }) };
}

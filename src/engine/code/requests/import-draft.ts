// The request that imports an object which no state holds.
import type { ImportChoice } from '../../../api/pull-requests.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { quotedList } from '../../../core/text/words.ts';
import { withImports } from '../../../hcl/patch/imports.ts';
import type { Deps } from '../../runtime/deps.ts';
import { resourcesIn } from '../../states/resources.ts';
import { revisionOf } from '../../states/state-set.ts';
import type { Views } from '../../views/views.ts';
import { codeMasker } from '../code-secrets.ts';
import { maskedDiffs } from '../masked-diff.ts';
import { describeImport, nameInTitle } from './description.ts';
import { branchFor, type Draft, factsOfFiles, NO_CODE_TO_IMPORT_INTO, NoDraft } from './draft.ts';

export interface ImportDraftDeps extends Deps<'store' | 'stateTracker' | 'codeStore' | 'mask'> {
  views: Pick<Views, 'plannedImports' | 'isManaged'>;
  linkTo(page: string): string | undefined;
}

export async function draftImport({ object, state: chosen }: ImportChoice, deps: ImportDraftDeps): Promise<Draft> {
  const { store, stateTracker, codeStore, views, mask, linkTo } = deps;
  const service = serviceKey(object);
  const stateSet = await stateTracker.load();
  const [planned] = await views.plannedImports(service);
  if (!planned || (await views.isManaged(service)))
    throw new NoDraft('The last scan does not list this object among those that can be imported.');

  // A second request would import it into two states.
  const updates = (await store.requests.followed(service)).find(({ kind }) => kind === 'import');
  if (updates?.status === 'merged') throw new NoDraft('Its import is merged already, and waits for an apply.');
  const states = updates ? [updates.state] : planned.stateNames.filter((name) => codeStore.of(name)).sort();
  const state = stateAmong(states, chosen);
  const loaded = await codeStore.current(state);
  if (!loaded) throw new NoDraft(`No source names Terraform code for ${state}.`, states);
  const { repository, root, tree, code } = loaded;
  const sharing = [...codeStore.besides(state)].filter(([, other]) => other.root.module === root.module);
  if (sharing.length > 0)
    throw new NoDraft(
      `The root module of ${state} is also that of ${quotedList(sharing.map(([name]) => name))}, which would import the object too. Add the blocks by hand.`,
      states,
    );

  const { name, blocks, note } = planned;
  const { files, addresses } = await withImports(code, blocks);
  if (files.length === 0) throw new NoDraft('The code imports this object already.', states);
  const described = { name, state, module: root.module, addresses, note, link: linkTo('/') };
  const revisions = stateSet.states.filter((one) => one.name === state).map(revisionOf);
  return {
    kind: 'import',
    service,
    state,
    states,
    repository,
    revision: tree.revision,
    files,
    diffs: maskedDiffs(
      files,
      codeMasker({ codes: codeStore.allBeside(state), resources: resourcesIn(stateSet, mask), mask }),
    ),
    branch: updates?.branch ?? branchFor('import', nameInTitle(name), service, repository.name),
    title: `Import ${nameInTitle(name)}`,
    describe: (asker) => describeImport(described, asker),
    kept: [],
    updates,
    basis: [...revisions.map((value) => ({ label: `State ${state}`, value })), ...factsOfFiles(files, mask)],
    notes: [
      'Its reviewer must still generate the code of the resources. The description says how.',
      ...(note ? [note] : []),
    ],
  };
}

function stateAmong(states: string[], chosen: string | undefined): string {
  const [only, ...others] = chosen === undefined ? states : states.filter((name) => name === chosen);
  if (only !== undefined && others.length === 0) return only;
  if (states.length === 0) throw new NoDraft(NO_CODE_TO_IMPORT_INTO);
  throw new NoDraft(`Choose the state that is to hold it, among ${quotedList(states)}.`, states);
}

// What the Sources screen and `doctor` say of each source's code.
import type { CodeStatus, Diagnosis, RootStatus } from '../../api/sources.ts';
import type { Check } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import { count } from '../../core/text/words.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Code } from '../../hcl/trace/code.ts';
import type { State } from '../states/state-set.ts';
import type { CodeStore } from './code-store.ts';
import type { NamedCode } from './named-code.ts';

const NO_STATE = 'It is the code of no Terraform or OpenTofu state. Check `roots` against the names of the states.';

export function codeStatuses(store: CodeStore): CodeStatus[] {
  return store.named.map((named) => statusOf(named, store));
}

export function codeSubjects(store: CodeStore): Diagnosis['subjects'] {
  return codeStatuses(store).map((status) => ({ scope: 'code', name: status.name, checks: checksOf(status) }));
}

function statusOf(named: NamedCode, store: CodeStore): CodeStatus {
  const watched = store.repositoryOf(named);
  const { repository, revision, fault } = watched;
  const placed = store.statesOf(named).flatMap((state) => {
    const root = store.of(state.name)?.root;
    return root ? [{ state, root }] : [];
  });
  const roots = [...groupBy(placed, ({ root }) => canonicalJson(root)).values()].flatMap((alike): RootStatus[] => {
    const root = alike[0]?.root;
    if (!root) return [];
    const { code, fault } = watched.at(root);
    const warnings = alike.flatMap(({ state }) => (code && mismatchOf(state, code)) ?? []);
    const states = alike.map(({ state }) => state.name);
    return [{ ...root, varFiles: [...root.varFiles], states, isLoaded: code !== undefined, fault, warnings }];
  });
  const noRequests = named.whyNoRequests?.();
  return {
    name: named.name,
    repository: repository.name,
    revision,
    fault,
    requestNoun: noRequests ? undefined : repository.requests?.noun,
    warnings: [...(roots.length === 0 && !named.isOfPushes ? [NO_STATE] : []), ...(noRequests ? [noRequests] : [])],
    roots,
  };
}

function mismatchOf({ name, content }: State, code: Code): string | undefined {
  const all = [...(content?.resources ?? []), ...(content?.unsupported ?? [])];
  const absent = all.filter(({ address }) => !code.walk(address, []));
  if (absent.length * 2 <= all.length) return undefined;
  return `This does not look like the code of ${name}: it lacks ${absent.length} of that state's ${count(all.length, 'resource')}, such as ${absent[0]?.address}. Check \`root\`, \`var_files\` and \`workspace\`.`;
}

function checksOf({ repository, fault, requestNoun, warnings, roots }: CodeStatus): Check[] {
  if (fault) return [{ status: 'failed', message: `${repository}: ${fault}` }];
  const good = roots.filter((root) => root.isLoaded && !root.fault);
  const states = good.flatMap((root) => root.states);
  const messages: Record<Check['status'], (string | false | undefined)[]> = {
    ok: [
      roots.length === 0 && `${repository} can be read.`,
      good.length > 0 &&
        `Read ${count(good.length, 'root module')} from ${repository}, for ${count(states.length, 'state')}.`,
      requestNoun && `There is a token for ${requestNoun}s. It was not tried.`,
    ],
    warning: [...warnings, ...roots.flatMap((root) => root.warnings)],
    failed: roots.map((root) => root.fault && `The code of ${root.states.join(', ')}: ${root.fault}`),
  };
  return (['ok', 'warning', 'failed'] as const).flatMap((status) =>
    messages[status].flatMap((message) => (message ? [{ status, message }] : [])),
  );
}

import { oncePerObject } from '../../../core/collections.ts';
import { ignoreFromCode } from '../../../core/diff/ignores.ts';
import { SECOND } from '../../../core/time/clock.ts';
import { settlesWithin } from '../../../core/time/settles-within.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Path } from '../../../core/value/value.ts';
import type { Code } from '../../../hcl/trace/code.ts';
import type { Cursors } from '../../../store/cursors.ts';
import type { Deps } from '../../runtime/deps.ts';
import type { StateSet } from '../../states/state-set.ts';
import { ignoredFields } from './ignored-fields.ts';

/** The longest that a scan waits for code. */
const CODE_WAIT_MS = SECOND;

interface CodeIgnoresDeps extends Deps<'codeStore' | 'providers' | 'mask'> {
  /** Absent for a single look, which remembers nothing. */
  store?: { cursors: Cursors };
}

interface Known {
  /** By resource key. Absent until its code has been read once, by this process or an earlier one. */
  paths?: Map<string, Path[]>;
  /** What they were last worked out from. */
  code?: Code;
  resources?: readonly Resource[];
  add(resource: Resource): Resource;
}

/** What `ignore_changes` covers. While the code cannot say, what it last said stands, also across a restart. */
export class CodeIgnores {
  readonly #deps: CodeIgnoresDeps;
  /** By the name of a state, or the key of what a plan reports. */
  readonly #known = new Map<string, Known>();
  readonly #waits = new Map<string, Promise<unknown>>();

  constructor(deps: CodeIgnoresDeps) {
    this.#deps = deps;
  }

  /** Answers with a function that gives a resource of these states its ignores. */
  async inStates({ states }: StateSet): Promise<(resource: Resource) => Resource> {
    const named = states.filter(({ name }) => this.#deps.codeStore.of(name));
    await this.#awaitFirstLoad(named.map(({ name }) => name));
    const known = new Map<string, Known>();
    for (const { name, content, fault } of named)
      known.set(name, await this.#update(name, name, fault ? undefined : content?.resources));
    return (resource) => known.get(resource.stateName)?.add(resource) ?? resource;
  }

  /** The stand-ins for what a plan reports, with their ignores. */
  async inPlan(name: string, resources: readonly Resource[]): Promise<Resource[]> {
    if (!this.#deps.codeStore.of(name)) return [...resources];
    await this.#awaitFirstLoad([name]);
    return resources.map((await this.#update(`reported:${name}`, name, resources)).add);
  }

  /** Whether its code is being read for the first time ever, and so may yet turn out to ignore anything. */
  isAwaited(name: string): boolean {
    const { code, fault } = this.#deps.codeStore.of(name) ?? {};
    return !code && !fault && this.isUnknown(name);
  }

  /** Whether it names code that has never said what it ignores. */
  isUnknown(name: string): boolean {
    const hasSaid = [name, `reported:${name}`].some((key) => this.#known.get(key)?.paths);
    return !hasSaid && this.#deps.codeStore.of(name) !== undefined;
  }

  /** Asks the repositories for news, and goes on without those that are slow. */
  async refresh(): Promise<void> {
    await settlesWithin(CODE_WAIT_MS, this.#deps.codeStore.refresh());
  }

  /** Once for each state, so that a repository which hangs delays one scan and not all. */
  async #awaitFirstLoad(names: readonly string[]): Promise<void> {
    const loading = names.filter((name) => {
      const { code, fault } = this.#deps.codeStore.of(name) ?? {};
      return !code && !fault;
    });
    const fresh = loading.filter((name) => !this.#waits.has(name));
    const wait = fresh.length > 0 ? this.refresh() : Promise.resolve();
    for (const name of fresh) this.#waits.set(name, wait);
    await Promise.all(loading.map((name) => this.#waits.get(name)));
  }

  async #update(key: string, name: string, resources: readonly Resource[] | undefined): Promise<Known> {
    const { codeStore, store } = this.#deps;
    const recalled = this.#known.get(key) ?? knownFrom(await store?.cursors.codeIgnores(key));
    // Another scan may have got further meanwhile.
    const before = this.#known.get(key) ?? recalled;
    this.#known.set(key, before);
    const code = codeStore.of(name)?.code;
    if (!code || !resources || (before.code === code && before.resources === resources)) return before;

    const paths = new Map(resources.flatMap((resource) => this.#entryFor(resource, resources, code, before)));
    const isSame = before.paths && canonicalJson([...paths]) === canonicalJson([...before.paths]);
    // The store drops them with their state, which may come back.
    if (!isSame || !(await store?.cursors.codeIgnores(key))) await store?.cursors.saveCodeIgnores(key, paths);
    const known = { ...(isSame ? before : knownFrom(paths)), code, resources };
    this.#known.set(key, known);
    return known;
  }

  #entryFor(resource: Resource, all: readonly Resource[], code: Code, before: Known): [string, Path[]][] {
    const { providers, mask } = this.#deps;
    const provider = providers.find(({ name }) => name === resource.provider);
    const listed = resource.fault ? [] : ignoredFields(code, resource, provider, mask).map(({ path }) => path);
    // Between the merge of a rename and its apply, the code has nothing at the address that state has.
    const isSilent =
      listed.length === 0 && (resource.fault || code.walk(resource.address, [])?.values[0]?.kind !== 'map');
    const overlaid = listed.length > 0 ? (provider?.overlaidFields?.(resource, all) ?? []) : [];
    const paths = isSilent
      ? (before.paths?.get(resource.key) ?? [])
      : listed.filter(([field = '']) => !overlaid.includes(field));
    return paths.length > 0 ? [[resource.key, paths]] : [];
  }
}

function knownFrom(paths: Known['paths']): Known {
  const add = oncePerObject((resource: Resource): Resource => {
    const own = paths?.get(resource.key);
    return own ? { ...resource, ignores: [...resource.ignores, ...own.map(ignoreFromCode)] } : resource;
  });
  return { paths, add };
}

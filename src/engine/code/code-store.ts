import type { CodeRoot, CodeTree } from '../../core/code/code.ts';
import { once, oncePerObject, unique } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import { MINUTE } from '../../core/time/clock.ts';
import type { Code } from '../../hcl/trace/code.ts';
import type { Repository } from '../../repositories/repository.ts';
import type { Deps } from '../runtime/deps.ts';
import type { State, StateSet } from '../states/state-set.ts';
import type { CodeOptions, NamedCode } from './named-code.ts';
import { WatchedRepository } from './watched-repository.ts';

export const CODE_POLL_MS = MINUTE;

export interface LoadedCode {
  repository: Repository;
  root: CodeRoot;
  tree: CodeTree;
  code: Code;
}

/** With neither `code` nor `fault` it is still loading. With both, `code` is the last that could be loaded. */
export interface StateCode extends Partial<LoadedCode> {
  repository: Repository;
  root: CodeRoot;
  fault?: string;
}

interface Place {
  named: NamedCode;
  watched: WatchedRepository;
  root: CodeRoot;
}

interface CodeStoreDeps extends Deps<'clock' | 'logger' | 'signal'>, CodeOptions {
  stateSet(): StateSet | undefined;
}

const byName = oncePerObject(({ states }: StateSet) => new Map(states.map((state) => [state.name, state])));

/** Each state's code, loaded in the background. Every process has its own, and nothing of it is stored. */
export class CodeStore {
  readonly named: readonly NamedCode[];
  readonly #deps: CodeStoreDeps;
  readonly #watched = new Map<Repository, WatchedRepository>();
  readonly #listeners = new Set<() => void>();

  constructor(deps: CodeStoreDeps) {
    this.#deps = deps;
    this.named = deps.code ?? [];
  }

  /** At once, for showing and judging. Undefined when no code is named for it. */
  of(stateName: string): StateCode | undefined {
    const place = this.#placeOf(stateName);
    if (!place) return undefined;
    const { watched, root } = place;
    const { code, fault } = watched.at(root);
    return { repository: watched.repository, root, tree: code?.tree, code, fault: watched.fault ?? fault };
  }

  /** As the repository has it now, for a patch. It never gives older code, and throws a `Failure` in its place. */
  async current(stateName: string): Promise<LoadedCode | undefined> {
    const place = this.#placeOf(stateName);
    if (!place) return undefined;
    const { watched, root } = place;
    const loaded = watched.at(root);
    await watched.update();
    const { repository } = watched;
    const { code } = loaded;
    const fault = watched.fault ?? loaded.fault;
    if (fault || !code) throw new Failure(`${repository.name}: ${fault ?? 'It has not been read yet. Try again.'}`);
    return { repository, root, tree: code.tree, code };
  }

  /** The code of the other roots in its repository, by the name of a state of each. They may share its files. */
  besides(stateName: string): Map<string, StateCode> {
    const own = this.of(stateName);
    const seen = new Set([own?.code]);
    const others = new Map<string, StateCode>();
    for (const { name } of this.#states()) {
      const other = this.of(name);
      if (!other || other.repository !== own?.repository || (other.code && seen.has(other.code))) continue;
      seen.add(other.code);
      others.set(name, other);
    }
    return others;
  }

  /** All that is loaded from its repository, its own code included. */
  allBeside(stateName: string): Code[] {
    return [this.of(stateName), ...this.besides(stateName).values()].flatMap((one) => one?.code ?? []);
  }

  /** The states that it is the code of. */
  statesOf(named: NamedCode): State[] {
    return this.#states().filter(({ name }) => this.#placeOf(name)?.named === named);
  }

  repositoryOf({ repository }: NamedCode): WatchedRepository {
    const onChange = (): void => {
      for (const listener of this.#listeners) listener();
    };
    const watched = this.#watched.get(repository) ?? new WatchedRepository(repository, { ...this.#deps, onChange });
    this.#watched.set(repository, watched);
    return watched;
  }

  /** Whether any repository, or any root module in use, cannot be read. */
  hasFault(): boolean {
    return [...this.#watched.values()].some((watched) => watched.hasFault());
  }

  /** Called when some state's code or fault has changed. */
  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Asks every repository now, and loads what has moved. It never rejects. */
  async refresh(): Promise<void> {
    if (this.named.length === 0) return;
    for (const { name } of this.#states()) this.of(name);
    await Promise.all(unique(this.named.map((named) => this.repositoryOf(named))).map((one) => one.update()));
  }

  /** Polls until the engine stops. */
  readonly start = once((): void => {
    for (const watched of unique(this.named.map((named) => this.repositoryOf(named)))) void this.#poll(watched);
  });

  /** Each has its own loop, so that a host which hangs keeps no other waiting. */
  async #poll(watched: WatchedRepository): Promise<void> {
    const { clock, signal } = this.#deps;
    while (!signal.aborted) {
      const places = this.#states().flatMap(({ name }) => this.#placeOf(name) ?? []);
      const roots = places.filter((place) => place.watched === watched).map(({ root }) => root);
      // While a source cannot be listed its states are missing, and their last good code is still wanted.
      if (this.#deps.stateSet()?.sources.every(({ fault }) => !fault)) watched.forgetAllBut(roots);
      for (const root of roots) watched.at(root);
      await watched.update();
      await clock.sleep(CODE_POLL_MS, signal);
    }
  }

  #states(): State[] {
    return this.#deps.stateSet()?.states ?? [];
  }

  #placeOf(name: string): Place | undefined {
    if (this.named.length === 0) return undefined;
    const stateSet = this.#deps.stateSet();
    const state = stateSet && byName(stateSet).get(name);
    if (state?.content?.format.startsWith('pulumi')) return undefined;
    for (const named of this.named) {
      const root = named.rootOf({ name, source: state?.source });
      if (root) return { named, root, watched: this.repositoryOf(named) };
    }
    return undefined;
  }
}

/** For the commands that read once. `names` are of files that no source lists, such as a plan. */
export async function loadCodeOnce(
  { code, transport }: CodeOptions & { transport: Deps<'clock'> },
  stateSet: StateSet | undefined,
  names: readonly string[] = [],
): Promise<CodeStore> {
  const logger = { error: ({ err }: { err: unknown }, message: string): void => console.error(message, err) };
  const { signal } = new AbortController();
  const store = new CodeStore({ code, clock: transport.clock, logger, signal, stateSet: () => stateSet });
  for (const name of names) store.of(name);
  await store.refresh();
  return store;
}

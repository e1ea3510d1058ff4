import PQueue from 'p-queue';
import { explain, fallBackOn } from '../../core/failure.ts';
import { withEachSide } from '../../core/review/plan.ts';
import { createMask } from '../../core/secrets/mask.ts';
import type { Clock } from '../../core/time/clock.ts';
import type { Resource } from '../../core/value/resource.ts';
import { Unfinished } from '../../iac/unfinished.ts';
import type { Provider } from '../../providers/provider.ts';
import type { EarlierState, Source, StateHandle } from '../../sources/source.ts';
import { NO_POLICY, type Policy, withConfiguredSecrets } from '../access/policy.ts';
import { type ParsedState, type ParseRequest, type Parser, parseState } from './parse-state.ts';
import type { SourceStatus, State, StateSet } from './state-set.ts';

/** Terraform rewrites a local state in place, which takes a moment. */
const MID_WRITE_PAUSES_MS = [150, 500];
const PARALLEL_READS = 4;

export interface WatchedSource extends Source {
  /** As in the configuration. */
  type?: string;
  /** For its states alone. Throws a `Failure` when it is not there. */
  passphrase?(): string;
}

export interface StateReaderOptions {
  sources: readonly WatchedSource[];
  providers: readonly Provider[];
  /** Keys the digests that stand in for secrets. It is kept outside the store. */
  digestKey: Uint8Array;
  /** Left out, states are parsed on this thread. */
  parse?: Parser;
  passphrases?: ParseRequest['passphrases'];
  policy?: Policy;
}

/** One that a backend keeps from before the current one. It is parsed and masked as that is. */
export interface EarlierRevision extends Omit<EarlierState, 'read'> {
  read(): Promise<ParsedState>;
}

interface CurrentState extends Pick<StateHandle, 'version' | 'modifiedAt'> {
  source: WatchedSource;
  content: ParsedState;
  /** Newest first. Absent where the backend keeps none. */
  earlier?(limit: number): Promise<EarlierRevision[]>;
}

/** Reads the states of all sources, and downloads one again only when it has changed. */
export class StateReader {
  readonly #options: StateReaderOptions;
  readonly #clock: Clock;
  readonly #current = new Map<string, CurrentState>();
  readonly #reads = new PQueue({ concurrency: PARALLEL_READS });

  constructor(options: StateReaderOptions, clock: Clock) {
    this.#options = options;
    this.#clock = clock;
  }

  async load(): Promise<StateSet> {
    const listings = await Promise.all(this.#options.sources.map(list));
    const seen = new Set<string>();
    const states = await Promise.all(
      listings.flatMap(({ source, handles }) =>
        handles.filter(({ name }) => !seen.has(name) && seen.add(name)).map((handle) => this.#stateOf(handle, source)),
      ),
    );
    if (listings.every(({ status }) => !status.fault))
      for (const name of this.#current.keys()) if (!seen.has(name)) this.#current.delete(name);
    return { sources: listings.map(({ status }) => status), states };
  }

  /** A state as it was last read, with the way to its past. */
  current(name: string): CurrentState | undefined {
    return this.#current.get(name);
  }

  /** Reads these states again for the secrets with these digests, and keeps nothing of it. */
  async reveal(stateNames: readonly string[], digests: readonly string[]): Promise<Map<string, string>> {
    const { sources } = this.#options;
    const holders = new Set(stateNames.flatMap((name) => this.#current.get(name)?.source ?? []));
    const found = new Map<string, string>();
    // Each step of a repair asks, so a slow backend that holds none of its states must not be waited for.
    for (const group of [[...holders], sources.filter((source) => !holders.has(source))]) {
      for (const { source, handles } of await Promise.all(group.map(list))) {
        for (const handle of handles.filter(({ name }) => stateNames.includes(name))) {
          const { revealed = [] } = await this.#read(handle, source, digests);
          for (const [digest, plain] of revealed) found.set(digest, plain);
        }
      }
      if (digests.every((digest) => found.has(digest))) break;
    }
    return found;
  }

  /** A file's bytes as a masked state. */
  async parse(bytes: Uint8Array, stateName: string, extra: Partial<ParseRequest> = {}): Promise<ParsedState> {
    const { providers, digestKey, passphrases = {}, policy } = this.#options;
    const parse: Parser = this.#options.parse ?? ((request) => parseState(request, providers));
    return this.masked(
      await parse({ bytes, stateName, digestKey, passphrases, reportedTypes: policy?.plans?.types, ...extra }),
    );
  }

  masked(content: ParsedState): ParsedState {
    const { policy = NO_POLICY, digestKey } = this.#options;
    const mask = createMask(digestKey);
    const masked = (resource: Resource): Resource => withConfiguredSecrets(resource, policy, mask);
    const { resources, plan } = content;
    return { ...content, resources: resources.map(masked), plan: plan && withEachSide(plan, masked) };
  }

  async #stateOf(handle: StateHandle, source: WatchedSource): Promise<State> {
    const { name, version, lock } = handle;
    const known = this.#current.get(name);
    // Secrets that the backend would not open last time are asked for again.
    const isKnown = known?.version === version && (known.content.ciphertexts.length === 0 || !handle.decrypt);
    const modifiedAt = handle.modifiedAt ?? (isKnown ? known.modifiedAt : await this.#askModifiedAt(handle));
    const state = { name, source: source.name, lock, modifiedAt };
    if (isKnown) return { ...state, content: known.content };
    try {
      const content = await this.#reads.add(() => this.#readSettled(handle, source));
      this.#current.set(name, { version, modifiedAt, source, content, earlier: this.#earlier(handle, source) });
      return { ...state, content };
    } catch (error) {
      return { ...state, fault: explain(error) };
    }
  }

  async #askModifiedAt({ askModifiedAt }: StateHandle): Promise<number | undefined> {
    return askModifiedAt && this.#reads.add(askModifiedAt).catch(fallBackOn(undefined));
  }

  #earlier(handle: StateHandle, source: WatchedSource): CurrentState['earlier'] {
    const history = handle.history?.bind(handle);
    const revisionOf = (earlier: EarlierState): EarlierRevision => ({
      id: earlier.id,
      at: earlier.at,
      read: () => this.#read({ ...handle, read: () => earlier.read() }, source),
    });
    return history && (async (limit) => (await history(limit)).map(revisionOf));
  }

  async #readSettled(handle: StateHandle, source: WatchedSource): Promise<ParsedState> {
    for (const pause of MID_WRITE_PAUSES_MS) {
      try {
        return await this.#read(handle, source);
      } catch (error) {
        if (!(error instanceof Unfinished)) throw error;
        await this.#clock.sleep(pause);
      }
    }
    return this.#read(handle, source);
  }

  async #read(handle: StateHandle, source: WatchedSource, reveal?: readonly string[]): Promise<ParsedState> {
    const passphrase = source.passphrase?.();
    const own =
      passphrase === undefined ? { reveal } : { reveal, passphrases: { openTofu: passphrase, pulumi: passphrase } };
    const bytes = await handle.read();
    const content = await this.parse(bytes, handle.name, own);
    if (content.ciphertexts.length === 0 || !handle.decrypt) return content;
    try {
      return await this.parse(bytes, handle.name, { ...own, plaintexts: await handle.decrypt(content.ciphertexts) });
    } catch (error) {
      return { ...content, warnings: [...content.warnings, `Its secrets are not compared. ${explain(error)}`] };
    }
  }
}

async function list(
  source: WatchedSource,
): Promise<{ source: WatchedSource; status: SourceStatus; handles: StateHandle[] }> {
  const status = { name: source.name, type: source.type ?? 'memory' };
  try {
    return { source, status, handles: await source.list() };
  } catch (error) {
    return { source, status: { ...status, fault: explain(error) }, handles: [] };
  }
}

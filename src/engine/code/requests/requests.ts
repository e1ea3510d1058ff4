import type {
  Confirmation,
  ImportChoice,
  OpenImportRequest,
  OpenKeepRequest,
  RequestOutcome,
  RequestPreview,
  RequestsView,
} from '../../../api/pull-requests.ts';
import type { FollowedRequest } from '../../../core/code/request.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import { movedFacts } from '../../../core/repair/repair.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { PullRequests } from '../../../repositories/repository.ts';
import type { Holds } from '../../holds/holds.ts';
import { Refusal } from '../../refusal.ts';
import type { Deps } from '../../runtime/deps.ts';
import type { Views } from '../../views/views.ts';
import type { KeepChoice } from '../chosen.ts';
import { type Asker, type Draft, NoDraft, whyNoHost } from './draft.ts';
import { Follower } from './follower.ts';
import { draftImport, type ImportDraftDeps } from './import-draft.ts';
import { draftKeep, type KeepDraftDeps } from './keep-draft.ts';
import { RequestLog } from './request-log.ts';

const ENDED_SHOWN_MS = 30 * DAY;
const MOST_MOVED = 20;
const MOVED = 'Live, state or code moved after the request was shown, so nothing was sent.';

type RequestsDeps = KeepDraftDeps &
  ImportDraftDeps &
  Deps<'clock' | 'signal' | 'updates'> & { holds: Holds; views: Views };
type Drafting = () => Promise<Draft>;

/** Where people preview and open pull requests. A confirmation sends what its preview showed, or nothing. */
export class Requests {
  readonly #deps: RequestsDeps;
  readonly #log: RequestLog;
  readonly #follower: Follower;

  constructor(deps: RequestsDeps) {
    this.#deps = deps;
    this.#log = new RequestLog(deps);
    this.#follower = new Follower({ ...deps, log: this.#log });
  }

  /** Of one service, or else the imports. */
  async view(service?: ServiceRef): Promise<RequestsView> {
    const { store, clock } = this.#deps;
    const all = await store.requests.since(clock.now() - ENDED_SHOWN_MS, service && serviceKey(service));
    return { requests: all.filter(({ kind }) => kind === (service ? 'keep' : 'import')) };
  }

  preview(service: ServiceRef, choice: KeepChoice = {}): Promise<RequestPreview> {
    return this.#preview(service, () => draftKeep(service, choice, this.#deps));
  }

  open(service: ServiceRef, request: OpenKeepRequest & KeepChoice, actor: string): Promise<RequestOutcome> {
    return this.#open(service, () => draftKeep(service, request, this.#deps), request, actor);
  }

  previewImport(choice: ImportChoice): Promise<RequestPreview> {
    return this.#preview(choice.object, () => draftImport(choice, this.#deps));
  }

  openImport(request: OpenImportRequest, actor: string): Promise<RequestOutcome> {
    return this.#open(request.object, () => draftImport(request, this.#deps), request, actor);
  }

  /** Asks the host about a service's requests now. */
  check(service: ServiceRef): Promise<RequestsView> {
    return this.#whenCurrent(service, () => this.view(service));
  }

  follow(): Promise<void> {
    return this.#follower.round();
  }

  /** The request that would be updated may have been merged or closed since its host was last asked. */
  #whenCurrent<T>(ref: ServiceRef, work: () => Promise<T>): Promise<T> {
    const service = serviceKey(ref);
    return this.#log.inTurn(service, () => this.#follower.follow(service).then(work));
  }

  #preview(ref: ServiceRef, drafting: Drafting): Promise<RequestPreview> {
    return this.#whenCurrent(ref, () => drafting().then(previewOf, blockedBy));
  }

  #open(ref: ServiceRef, drafting: Drafting, { basis, reason }: Confirmation, actor: string): Promise<RequestOutcome> {
    const asker = { askedBy: actor, reason: reason || undefined };
    const refused = (why: string): Promise<void> => this.#log.refused(serviceKey(ref), actor, why, asker.reason);
    return this.#whenCurrent(ref, async () => {
      try {
        const draft = await drafting();
        const moved = movedFacts(basis, draft.basis).slice(0, MOST_MOVED);
        if (moved.length === 0) return await this.#send(draft, asker);
        await refused(MOVED);
        return { outcome: 'moved', moved, preview: previewOf(draft) };
      } catch (error) {
        await refused(explain(error));
        throw error instanceof Refusal ? error : new Refusal('conflict', explain(error));
      }
    });
  }

  async #send(draft: Draft, asker: Asker): Promise<RequestOutcome> {
    const { repository, branch, revision: base, files, title, updates } = draft;
    const host = repository.requests;
    if (!host) throw new Refusal('forbidden', whyNoHost(repository));
    const request = this.#recordOf(draft, asker, host);
    // After a crash, a request on the branch is taken for this one. That holds only if none was there before.
    const isNew = !updates && !(await host.find(branch));
    await this.#log.confirmed(request, isNew);
    const sent = await host
      .propose({ branch, base, files, title, description: draft.describe(asker) })
      .catch(async (error) => {
        explain(error);
        // Only its answer may have been lost.
        const found = isNew && (await host.find(branch).catch(() => Promise.reject(error)));
        if (found) return found;
        if (isNew) await this.#log.neverOpened(request);
        throw error;
      });
    // The host opens another if the earlier one was merged or closed a moment ago, and that one is followed to its end.
    const isAnother = updates?.number !== undefined && updates.number !== sent.number;
    const record = isAnother ? this.#recordOf({ ...draft, updates: undefined }, asker, host) : request;
    const outcome = isNew || isAnother ? 'opened' : 'updated';
    return { outcome, request: await this.#log.sent(record, sent, outcome) };
  }

  #recordOf(draft: Draft, asker: Asker, { noun }: PullRequests): FollowedRequest {
    const { kind, service, state, repository, branch, title, kept, updates } = draft;
    const now = this.#deps.clock.now();
    const { id = crypto.randomUUID(), openedAt = now, number, hold } = updates ?? {};
    return {
      ...{ id, kind, service, state, repository: repository.name, branch, noun, title, number, kept, hold },
      ...{ ...asker, status: 'opening', openedAt, askedAt: now, checkedAt: now },
    };
  }
}

function previewOf(draft: Draft): RequestPreview {
  const { repository, branch, updates, title, diffs: files, notes, states, basis } = draft;
  const { name, requests } = repository;
  return {
    ...{
      blocker: requests ? undefined : whyNoHost(repository),
      noun: requests?.noun ?? 'pull request',
      repository: name,
    },
    ...{ branch, updates, title, description: draft.describe(), files, notes, states, basis },
  };
}

function blockedBy(error: unknown): RequestPreview {
  if (error instanceof Refusal && error.kind === 'not-found') throw error;
  const states = error instanceof NoDraft ? error.states : undefined;
  const empty = { title: '', description: '', files: [], notes: [], basis: [] };
  return { ...empty, blocker: explain(error), noun: 'pull request', states };
}

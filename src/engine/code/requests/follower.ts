import type { FollowedRequest } from '../../../core/code/request.ts';
import { unique } from '../../../core/collections.ts';
import { explain, Failure, fallBackOn } from '../../../core/failure.ts';
import { MINUTE, SECOND } from '../../../core/time/clock.ts';
import type { PullRequest } from '../../../repositories/repository.ts';
import type { Deps } from '../../runtime/deps.ts';
import type { Views } from '../../views/views.ts';
import { progressOfImport, progressOfKeep } from './progress.ts';
import type { RequestLog } from './request-log.ts';

const SHORTEST_PAUSE_MS = 30 * SECOND;
const LONGEST_PAUSE_MS = 15 * MINUTE;
/** The pause between two questions is this share of a request's age: most are merged soon, or not for days. */
const PAUSE_PER_AGE = 1 / 20;
const MOST_ASKED_PER_ROUND = 5;

interface FollowerDeps extends Deps<'store' | 'clock' | 'mask' | 'signal' | 'codeStore'> {
  log: RequestLog;
  views: Pick<Views, 'isManaged'>;
}

/** Follows each request to its end. It only reads from hosts, and remembers nothing that a restart would miss. */
export class Follower {
  readonly #deps: FollowerDeps;
  #askedAt = Number.NEGATIVE_INFINITY;

  constructor(deps: FollowerDeps) {
    this.#deps = deps;
  }

  /** Brings every request up to date with the last scan, and asks the hosts about those that have waited longest. */
  async round(): Promise<void> {
    const { store, clock, log, signal } = this.#deps;
    const now = clock.now();
    const followed = await store.requests.followed();
    const mayAsk = Math.abs(now - this.#askedAt) >= SHORTEST_PAUSE_MS;
    const due = followed.filter((one) => mayAsk && isDue(one, now)).sort((a, b) => a.checkedAt - b.checkedAt);
    const asked = new Set(due.slice(0, MOST_ASKED_PER_ROUND).map(({ id }) => id));
    if (asked.size > 0) this.#askedAt = now;
    for (const service of unique(followed.map((one) => one.service)))
      if (!signal.aborted) await log.inTurn(service, () => this.follow(service, ({ id }) => asked.has(id)));
  }

  /** Call it in the service's turn. */
  async follow(service: string, shouldAsk: (request: FollowedRequest) => boolean = () => true): Promise<void> {
    for (const stored of await this.#deps.store.requests.followed(service)) {
      const request = stored.status !== 'merged' && shouldAsk(stored) ? await this.#ask(stored) : stored;
      if (request?.status === 'open' || request?.status === 'merged') await this.#advance(request);
    }
  }

  async #ask(request: FollowedRequest): Promise<FollowedRequest | undefined> {
    const { log, clock, codeStore } = this.#deps;
    const answer = await this.#atHost(request).catch(explain);
    const checkedAt = clock.now();
    if (typeof answer === 'string') return log.change(request, { checkedAt, fault: answer });
    if (!answer) return log.neverOpened(request).then(() => undefined);
    const open = request.status === 'opening' ? await log.sent(request, answer, 'opened') : request;
    // The read that follows a change of status is then judged by the merged code.
    if (answer.status === 'merged') await codeStore.current(request.state).catch(fallBackOn(undefined));
    const warning = answer.status === 'open' ? open.warning : undefined;
    return log.change(open, { status: answer.status, checkedAt, fault: undefined, warning });
  }

  async #atHost({ state, repository: name, number, branch }: FollowedRequest): Promise<PullRequest | undefined> {
    const repository = this.#deps.codeStore.of(state)?.repository;
    if (repository?.name !== name || !repository.requests)
      throw new Failure(
        `It cannot be followed: ${state} is gone, or its code no longer names ${name} with a \`pull_request_token\`.`,
      );
    return number === undefined ? repository.requests.find(branch) : repository.requests.get(number);
  }

  async #advance(request: FollowedRequest): Promise<void> {
    const { store, clock, mask, log, views } = this.#deps;
    const { status, warning } =
      request.kind === 'keep'
        ? await progressOfKeep(store, request, clock.now(), mask)
        : progressOfImport(request, await views.isManaged(request.service), clock.now());
    if (status !== request.status || warning !== request.warning) await log.change(request, { status, warning });
  }
}

function isDue({ status, askedAt, checkedAt }: FollowedRequest, now: number): boolean {
  const pauseMs = Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, (now - askedAt) * PAUSE_PER_AGE));
  return status !== 'merged' && Math.abs(now - checkedAt) >= pauseMs;
}

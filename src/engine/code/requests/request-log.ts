import PQueue from 'p-queue';
import { type FollowedRequest, nameOfRequest, type RequestStatus } from '../../../core/code/request.ts';
import { capitalised } from '../../../core/text/words.ts';
import type { PullRequest } from '../../../repositories/repository.ts';
import type { Store } from '../../../store/store.ts';
import type { Holds } from '../../holds/holds.ts';
import type { Deps } from '../../runtime/deps.ts';
import { followWithHold, holdFor } from './hold.ts';

const ENDED: readonly RequestStatus[] = ['applied', 'closed', 'lapsed'];

type LogDeps = Deps<'store' | 'clock' | 'mask' | 'updates'> & { holds: Holds };

/** Every change to a request goes through here, so that it, its hold and its audit entry are stored together. */
export class RequestLog {
  readonly #deps: LogDeps;
  readonly #turns = new Map<string, PQueue>();

  constructor(deps: LogDeps) {
    this.#deps = deps;
  }

  /** Whoever changes a service's requests takes a turn. Only the active replica does, so this is lock enough. */
  inTurn<T>(service: string, work: () => Promise<T>): Promise<T> {
    const turns = this.#turns.get(service) ?? new PQueue({ concurrency: 1 });
    this.#turns.set(service, turns);
    return turns.add(work);
  }

  /** Before anything is sent. An update leaves the stored request as it is until the host has taken it. */
  confirmed(request: FollowedRequest, isNew: boolean): Promise<void> {
    return this.#deps.store.transaction(async (store) => {
      if (isNew) await store.requests.save(request);
      await this.#audit(store, request, 'confirmed', request);
    });
  }

  async sent(
    request: FollowedRequest,
    { number, url }: PullRequest,
    action: 'opened' | 'updated',
  ): Promise<FollowedRequest> {
    const stored = await this.#deps.holds.change(async (store, now) => {
      const open = { ...request, number, url, status: 'open' as const, checkedAt: now, fault: undefined };
      await this.#audit(store, open, action, request);
      const held = { ...open, hold: await holdFor(store, open, now, this.#deps.mask) };
      await store.requests.save(held);
      return held;
    });
    this.#announce(stored);
    return stored;
  }

  async neverOpened(request: FollowedRequest): Promise<void> {
    await this.#deps.store.requests.remove(request.id);
    this.#announce(request);
  }

  async change(request: FollowedRequest, changes: Partial<FollowedRequest>): Promise<FollowedRequest> {
    const { store, holds, clock } = this.#deps;
    const changed = { ...request, ...changes };
    const { status } = changed;
    if (status === request.status) await store.requests.save(changed);
    else {
      if (status === 'merged') changed.mergedAt = clock.now();
      if (ENDED.includes(status)) changed.endedAt = clock.now();
      await holds.change(async (store, now) => {
        await store.requests.save(changed);
        await this.#audit(store, changed, status);
        await followWithHold(store, changed, now);
      });
    }
    if (status !== request.status || changed.fault !== request.fault || changed.warning !== request.warning)
      this.#announce(changed);
    return changed;
  }

  refused(service: string, actor: string, summary: string, reason?: string): Promise<void> {
    const { store, clock } = this.#deps;
    return store.audit.append({ at: clock.now(), actor, action: 'request.refused', service, summary, reason });
  }

  #audit(store: Store, request: FollowedRequest, what: string, by?: FollowedRequest): Promise<void> {
    return store.audit.append({
      at: this.#deps.clock.now(),
      actor: by?.askedBy ?? 'Driftline',
      action: `request.${what}`,
      service: request.service,
      summary: `${capitalised(nameOfRequest(request))} in ${request.repository}: ${request.title}`,
      reason: by?.reason,
    });
  }

  #announce({ kind, service }: FollowedRequest): void {
    this.#deps.updates.announce(kind === 'keep' ? { type: 'service', service } : { type: 'scan' });
  }
}

import type { HoldRequest, HoldsView, ReleaseRequest, StandbyRequest } from '../../api/holds.ts';
import { groupBy } from '../../core/collections.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { isAcceptable } from '../../core/episode/episode.ts';
import type { Hold } from '../../core/episode/hold.ts';
import { end } from '../../core/episode/tracking.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { utcMinute } from '../../core/text/words.ts';
import { type Clock, earliest } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import { isStandby, type Policy } from '../access/policy.ts';
import type { Locator } from '../code/meaning/locations.ts';
import { Refusal } from '../refusal.ts';
import type { Updates } from '../runtime/updates.ts';
import type { Scanner } from '../scan/scanner.ts';
import { endHold, followPins, saveHolds, withHolds } from './cover.ts';
import { draftHold } from './draft.ts';
import { andMore, refuseUnknown, requireOpenEpisodes } from './named-episodes.ts';
import { holdsView } from './view.ts';

/** Up to this many services are read again at once, so that their offers follow. More wait for the next scan. */
const READ_AT_ONCE = 3;

interface HoldsDeps {
  store: Store;
  scanner: Scanner;
  locator: Locator;
  policy: Policy;
  clock: Clock;
  mask: Mask;
  updates: Updates;
}

/** Where people say that something is deliberate: holds, standby and accepting. None writes to a CDN. */
export class Holds {
  readonly #deps: HoldsDeps;

  constructor(deps: HoldsDeps) {
    this.#deps = deps;
  }

  view(): Promise<HoldsView> {
    return holdsView(this.#deps.store, this.#deps.locator, this.#deps.clock.now());
  }

  place(request: HoldRequest, actor: string): Promise<Hold> {
    return this.change(async (store, now) => {
      const hold = await draftHold(store, request, { actor, now, mask: this.#deps.mask });
      const until = hold.until === 'change' ? 'the value changes' : utcMinute(hold.until);
      const summary = `${hold.summary}, for ${hold.owner}, until ${until}`;
      await store.holds.save(hold);
      for (const service of hold.services ?? [])
        await store.audit.append({ at: now, actor, action: 'hold.placed', service, summary, reason: hold.reason });
      return hold;
    });
  }

  release(id: string, { reason }: ReleaseRequest, actor: string): Promise<Hold> {
    return this.change(async (store, now) => {
      const hold = await store.holds.get(id);
      if (!hold) throw new Refusal('not-found', 'There is no such hold.');
      return hold.ending ? hold : endHold(store, hold, 'released', { now, actor, reason: reason || undefined });
    });
  }

  async endExpired(): Promise<void> {
    const { store, clock } = this.#deps;
    const isExpired = ({ until }: Hold): boolean => until !== 'change' && until <= earliest(clock);
    if (!(await store.holds.inForce()).some(isExpired)) return;
    await this.change(async (store, now) => {
      for (const hold of (await store.holds.inForce()).filter(isExpired))
        await endHold(store, hold, 'expired', { now });
    });
  }

  async setStandby(ref: ServiceRef, request: StandbyRequest, actor: string): Promise<void> {
    const { store, scanner, policy, clock } = this.#deps;
    const service = serviceKey(ref);
    const { reason } = request;
    await store.transaction(async ({ services, standby, audit }) => {
      const report = (await services.get(service))?.report;
      if (!report) throw new Refusal('not-found', 'Driftline watches no such service.');
      const isSet = (await standby.all()).has(service);
      if (report.isStandby && isStandby(policy, report) && !isSet)
        throw new Refusal('conflict', 'The configuration makes this service standby. Change `standby` there.');
      if (isSet === request.isStandby) return;
      const at = clock.now();
      await standby.set(service, request.isStandby ? { by: actor, at, reason } : undefined);
      const entry = request.isStandby
        ? { action: 'standby.set', summary: 'It may be off.' }
        : { action: 'standby.cleared', summary: 'Being off is an outage again.' };
      await audit.append({ ...entry, at, actor, service, reason });
    });
    await scanner.readService(ref, 'repair');
  }

  /** Ends episodes of one service on a person's word: all of them, or none. */
  async accept(ids: string | readonly string[], reason: string, actor: string): Promise<void> {
    const { scanner, clock } = this.#deps;
    const at = clock.now();
    const accepted = await this.#deps.store.transaction(async (store) => {
      const { service, episodes } = await requireOpenEpisodes(store, [ids].flat());
      const { report } = (await store.services.get(service)) ?? refuseUnknown();
      if (!episodes.every(isAcceptable)) {
        const which = episodes.length > 1 ? 'Nothing was accepted: one of these' : 'This';
        throw new Refusal(
          'invalid',
          `${which} still needs a repair or a change to the code, so it cannot be accepted.`,
        );
      }
      await store.episodes.save(
        service,
        episodes.map((episode) => end(episode, 'accepted', at, actor)),
      );
      // Values stay out of the audit log, which cannot be scrubbed if they turn out to be secret.
      const [{ problem, address }] = episodes;
      const worst = problem.type === 'finding' ? problem.title : `${address} › ${formatPath(problem.path)}`;
      const summary = andMore(worst, episodes.length - 1);
      await store.audit.append({ at, actor, action: 'episode.accepted', service, summary, reason });
      return { provider: report.provider, id: report.id };
    });
    if (!(await scanner.readService(accepted, 'repair'))) await scanner.refresh();
  }

  /** Changes the holds, and marks every open episode anew in the same transaction. */
  async change<T>(work: (store: Store, now: number) => Promise<T>): Promise<T> {
    const { scanner, clock, mask, updates } = this.#deps;
    const now = clock.now();
    const affected: ServiceRef[] = [];
    const result = await this.#deps.store.transaction(async (store) => {
      const result = await work(store, now);
      for (const [service, open] of groupBy(await store.episodes.open(), (episode) => episode.service)) {
        const report = (await store.services.get(service))?.report;
        if (!report) continue;
        const before = await store.holds.inForce();
        const holds = followPins(before, service, open, mask);
        await saveHolds(store, before, holds, now);
        const changed = withHolds(holds, report, open, now).filter(({ hold }, index) => hold !== open[index]?.hold);
        await store.episodes.save(service, changed);
        if (changed.length > 0) affected.push(report);
      }
      return result;
    });
    updates.announce({ type: 'scan' });
    for (const service of affected) updates.announce({ type: 'service', service: serviceKey(service) });
    if (affected.length <= READ_AT_ONCE)
      await Promise.all(affected.map((service) => scanner.readService(service, 'repair')));
    return result;
  }
}

import type { PlanReceipt, ReviewList, ReviewView } from '../../api/review.ts';
import { hasRoleEverywhere, hasRoleOn, type Identity } from '../../core/access.ts';
import { unique } from '../../core/collections.ts';
import { serviceKey, standingHash } from '../../core/diff/report.ts';
import { withEachSide } from '../../core/review/plan.ts';
import { isFullyJudged, type Review, verdictInWords } from '../../core/review/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { count, quoted, quotedList } from '../../core/text/words.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import { configuredSecrets, type Policy, withSecretPaths } from '../access/policy.ts';
import { Refusal, refuseAsInvalid, requireFileName } from '../refusal.ts';
import type { Updates } from '../runtime/updates.ts';
import type { StateReader } from '../states/state-reader.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import { serviceView } from '../views/service.ts';
import type { ViewContext } from '../views/view-context.ts';
import { filledIn } from './beside-states.ts';
import { knowledgeOf, type Sight, sightIn, UNWATCHED } from './knowledge.ts';
import { type GivenPlan, notePlan } from './note-plan.ts';
import { statesFor } from './plan-states.ts';
import { reviewOf } from './review.ts';
import { readSubmission, type Submission, servicesIn } from './submission.ts';

/** Older ones make way, since a busy pipeline pushes a plan for every commit. */
const MOST_KEPT = 200;

interface Parts {
  stateReader: StateReader;
  stateTracker: StateTracker;
  providers: readonly Provider[];
  policy: Policy;
  mask: Mask;
  updates: Updates;
  viewContext(): ViewContext;
  /** Starts a scan, without waiting for it. */
  rescan(): void;
}

/** Where people and pipelines hand in a plan. It is judged by what the scans know, so it costs no call to a CDN. */
export class Reviews {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async submit(name: string, bytes: Uint8Array, by: string): Promise<ReviewView> {
    return this.judge(name, await this.read(name, bytes), { name: by, role: 'operator' });
  }

  /** The plan, masked. Its bytes go no further than this. */
  read(name: string, bytes: Uint8Array): Promise<Submission> {
    requireFileName(name);
    return readSubmission(bytes, name, this.#parts.stateReader).catch(refuseAsInvalid);
  }

  async judge(name: string, plan: Submission, sender: Identity): Promise<ReviewView> {
    const { review, services, stateSet } = await this.#review(plan);
    const { store, now } = this.#parts.viewContext();
    const snapshots = Object.fromEntries(services.map(({ report }) => [serviceKey(report), standingHash(report)]));
    const by = sender.name;
    const [worst] = review.hazards;
    const summary = {
      id: crypto.randomUUID(),
      name,
      receivedAt: now,
      by,
      verdict: review.verdict,
      worst: worst && { severity: worst.severity, title: worst.title },
      hazardCount: review.hazards.length,
      changeCount: review.changes.length,
      skippedCount: review.skipped.length,
      fullyJudged: isFullyJudged(review),
    };
    await store.transaction(async ({ reviews, audit }) => {
      await reviews.add({ summary, review, snapshots });
      await reviews.keepNewest(MOST_KEPT);
      await audit.append({
        at: now,
        actor: by,
        action: 'plan.reviewed',
        service: `plan:${name}`,
        summary: `${name}: ${verdictInWords(review)}`,
      });
    });
    await this.#note({ name, plan, sender, caveats: review.caveats, services, stateSet });
    this.#parts.updates.announce({ type: 'scan' });
    return { ...summary, review };
  }

  /** For a review that is made elsewhere, and not kept here. */
  async handIn(name: string, given: Submission, sender: Identity): Promise<PlanReceipt> {
    const { review, services, stateSet } = await this.#review(given);
    const isVisible = ({ report }: StoredService): boolean => hasRoleOn(sender, 'viewer', report);
    const { caveats } = review;
    const warnings = await this.#note({
      name,
      plan: given,
      sender,
      caveats,
      stateSet,
      services: services.filter(isVisible),
    });
    const { states, gaps } = knowledgeOf(stateSet);
    const visible = (await this.#parts.viewContext().store.services.all()).filter(isVisible);
    return {
      states: statesFor(given, states, visible, this.#parts),
      gaps: hasRoleEverywhere(sender, 'viewer') ? [...gaps] : [],
      warnings,
    };
  }

  /** For a plan that was pushed as a state is. Answers with warnings for its sender. */
  async notePushed(name: string, plan: Submission, sender: Identity): Promise<string[]> {
    const { review, services, stateSet } = await this.#review(plan);
    return this.#note({ name, plan, sender, caveats: review.caveats, services, stateSet });
  }

  async list(): Promise<ReviewList> {
    return { reviews: await this.#parts.viewContext().store.reviews.summaries() };
  }

  /** A review speaks of the moment when it was made. Once one of its services has moved, it says so. */
  async get(id: string): Promise<ReviewView> {
    const { store } = this.#parts.viewContext();
    const kept = await store.reviews.get(id);
    if (!kept) throw new Refusal('not-found', `There is no such review. Only the latest ${MOST_KEPT} are kept.`);
    const moved: string[] = [];
    for (const [key, hash] of Object.entries(kept.snapshots)) {
      const report = (await store.services.get(key))?.report;
      if (!report || standingHash(report) !== hash) moved.push(report?.name ?? key);
    }
    if (moved.length === 0) return { ...kept.summary, review: kept.review };
    const message = `This review is stale: ${quotedList(moved.slice(0, 3))}${moved.length > 3 ? ' and others' : ''} changed since, perhaps by this very apply. Review a new plan.`;
    const verdict = kept.review.verdict === 'clear' ? 'incomplete' : kept.review.verdict;
    const caveats = [{ kind: 'stale' as const, message }, ...kept.review.caveats];
    return { ...kept.summary, verdict, fullyJudged: false, review: { ...kept.review, verdict, caveats } };
  }

  /** The configuration may name more secrets than it did when a plan arrived. */
  async maskAnew(): Promise<void> {
    const { policy, mask } = this.#parts;
    if (policy.secrets.length === 0) return;
    await this.#parts.viewContext().store.reviews.scrub(({ address }) => configuredSecrets(address, policy), mask);
  }

  /** With the services that the plan has and the scans know, and the states that it was held against. */
  async #review(given: Submission): Promise<{ review: Review } & Pick<GivenPlan, 'services' | 'stateSet'>> {
    const { stateTracker, providers, mask } = this.#parts;
    const stateSet = await stateTracker.load();
    const known = knowledgeOf(stateSet);
    const read = filledIn(given, known.states);
    const viewContext = this.#parts.viewContext();
    const { store, connections, now } = viewContext;

    const sights = new Map<string, Sight>();
    const services: StoredService[] = [];
    for (const key of unique([...servicesIn(read, providers).values()].map(serviceKey))) {
      const service = await store.services.get(key);
      sights.set(
        key,
        service
          ? sightIn(await serviceView(service.report, { from: now, to: now }, viewContext), providers)
          : UNWATCHED,
      );
      if (service) services.push(service);
    }
    const everMasked = new Map(services.flatMap(({ secretPaths }) => [...secretPaths]));
    const plan = withEachSide(read, (side) => withSecretPaths(side, everMasked.get(side.key) ?? [], mask));
    return { review: reviewOf(plan, providers, { ...known, sights, connections }, mask), services, stateSet };
  }

  async #note(given: GivenPlan): Promise<string[]> {
    const { policy, mask, viewContext, rescan } = this.#parts;
    const { store, now } = viewContext();
    const { ending, warnings } = await store.transaction((within) => notePlan(given, within, policy, mask));
    for (const [service, amount] of ending) {
      const summary = `The plan ${quoted(given.name)} agrees with ${count(amount, 'absorbed difference')}`;
      await store.audit.append({ at: now, actor: given.sender.name, action: 'plan.agreed', service, summary });
    }
    if (ending.size > 0) rescan();
    return warnings;
  }
}

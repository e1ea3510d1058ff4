import type { ReviewList, ReviewView } from '../../api/review.ts';
import { unique } from '../../core/collections.ts';
import type { Mask } from '../../core/mask.ts';
import { withEachSide } from '../../core/plan.ts';
import { serviceKey, standingHash } from '../../core/report.ts';
import { isFullyJudged, verdictInWords } from '../../core/review.ts';
import type { Path } from '../../core/value.ts';
import { quotedList } from '../../core/words.ts';
import type { Provider } from '../../providers/provider.ts';
import { configuredSecrets, type Policy, withSecretPaths } from '../policy.ts';
import { Refusal, refuseAsInvalid, requireFileName } from '../refusal.ts';
import type { Catalog } from '../states/catalog.ts';
import type { StateKeeper } from '../states/keeper.ts';
import type { Updates } from '../updates.ts';
import { serviceView } from '../views/service.ts';
import type { Viewpoint } from '../views/viewpoint.ts';
import { filledIn } from './beside-states.ts';
import { knowledgeOf, type Sight, sightIn, UNWATCHED } from './knowledge.ts';
import { reviewOf } from './review.ts';
import { readSubmission, type Submission, servicesIn } from './submission.ts';

/** Older ones make way, since a busy pipeline pushes a plan for every commit. */
const MOST_KEPT = 200;

interface Parts {
  catalog: Catalog;
  keeper: StateKeeper;
  providers: readonly Provider[];
  policy: Policy;
  mask: Mask;
  updates: Updates;
  viewpoint(): Viewpoint;
}

/** Where people and pipelines hand in a plan. It is judged by what the scans know, so it costs no call to a CDN. */
export class ReviewDesk {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async submit(name: string, bytes: Uint8Array, by: string): Promise<ReviewView> {
    return this.judge(name, await this.read(name, bytes), by);
  }

  /** The plan, masked. Its bytes go no further than this. */
  read(name: string, bytes: Uint8Array): Promise<Submission> {
    requireFileName(name);
    return readSubmission(bytes, name, this.#parts.catalog).catch(refuseAsInvalid);
  }

  async judge(name: string, given: Submission, by: string): Promise<ReviewView> {
    const { keeper, providers, mask, updates } = this.#parts;
    const known = knowledgeOf(await keeper.load());
    const read = filledIn(given, known.states);
    const viewpoint = this.#parts.viewpoint();
    const { store, connections, now } = viewpoint;

    const sights = new Map<string, Sight>();
    const snapshots: Record<string, string> = {};
    const everMasked = new Map<string, readonly Path[]>();
    for (const key of unique([...servicesIn(read, providers).values()].map(serviceKey))) {
      const service = await store.services.get(key);
      sights.set(
        key,
        service ? sightIn(await serviceView(service.report, { from: now, to: now }, viewpoint), providers) : UNWATCHED,
      );
      if (service) snapshots[key] = standingHash(service.report);
      for (const [resource, paths] of service?.secretPaths ?? []) everMasked.set(resource, paths);
    }
    const plan = withEachSide(read, (side) => withSecretPaths(side, everMasked.get(side.key) ?? [], mask));
    const review = reviewOf(plan, providers, { ...known, sights, connections }, mask);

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
    updates.announce({ type: 'scan' });
    return { ...summary, review };
  }

  async list(): Promise<ReviewList> {
    return { reviews: await this.#parts.viewpoint().store.reviews.summaries() };
  }

  /** A review speaks of the moment when it was made. Once one of its services has moved, it says so. */
  async get(id: string): Promise<ReviewView> {
    const { store } = this.#parts.viewpoint();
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
    await this.#parts.viewpoint().store.reviews.scrub(({ address }) => configuredSecrets(address, policy), mask);
  }
}

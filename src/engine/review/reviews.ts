import type { PlanReceipt, ReviewList, ReviewView } from '../../api/review.ts';
import { hasRoleEverywhere, hasRoleOn, type Identity } from '../../core/access.ts';
import { oncePer } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { standingHash } from '../../core/diff/report-queries.ts';
import { withEachSide } from '../../core/review/plan.ts';
import { isFullyJudged, type ReviewSummary, verdictInWords } from '../../core/review/review.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { quotedList } from '../../core/text/words.ts';
import type { Clock } from '../../core/time/clock.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { configuredSecrets, type Policy, withSecretPaths } from '../access/policy.ts';
import type { CodeStore } from '../code/code-store.ts';
import { withHazardLocations } from '../code/meaning/hazard-locations.ts';
import { Refusal, refuseAsInvalid, requireFileName } from '../refusal.ts';
import type { Updates } from '../runtime/updates.ts';
import type { Connection } from '../scan/connections.ts';
import type { StateReader } from '../states/state-reader.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import type { Views } from '../views/views.ts';
import { filledIn, isMadeFrom, statesFor } from './beside-states.ts';
import { knownStates, watchedServices } from './context.ts';
import { notePlan, type ReviewedPlan } from './note-plan.ts';
import { reviewOf } from './review.ts';
import { readSubmission, type Submission } from './submission.ts';

/** Older ones make way, since a busy pipeline pushes a plan for every commit. */
const MOST_KEPT = 200;

type Snapshots = Record<string, string>;

interface ReviewsDeps {
  stateReader: StateReader;
  stateTracker: StateTracker;
  codeStore: CodeStore;
  providers: readonly Provider[];
  policy: Policy;
  mask: Mask;
  updates: Updates;
  store: Store;
  clock: Clock;
  connections: readonly Connection[];
  views: Pick<Views, 'serviceAlone'>;
  /** Starts a scan, without waiting for it. */
  rescan(): void;
}

/** Where people and pipelines hand in a plan. It is judged by what the scans know, so it costs no call to a CDN. */
export class Reviews {
  readonly #deps: ReviewsDeps;
  /** By review. They never change, and the list would otherwise parse every review at each poll. */
  #snapshots = new Map<string, Snapshots>();

  constructor(deps: ReviewsDeps) {
    this.#deps = deps;
  }

  async submit(name: string, bytes: Uint8Array, by: string): Promise<ReviewView> {
    return this.keep(name, await this.read(name, bytes), { name: by, role: 'operator' });
  }

  /** The plan, masked. Its bytes go no further than this. */
  read(name: string, bytes: Uint8Array): Promise<Submission> {
    requireFileName(name);
    return readSubmission(bytes, name, this.#deps.stateReader).catch(refuseAsInvalid);
  }

  /** Reviews it, and keeps the review for the dashboard. */
  async keep(name: string, plan: Submission, sender: Identity): Promise<ReviewView> {
    const reviewed = await this.#review(name, plan, sender);
    const { review, services } = reviewed;
    const { store, clock } = this.#deps;
    const now = clock.now();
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
    const verdict = `${name}: ${verdictInWords(review)}`;
    await store.transaction(async ({ reviews, audit }) => {
      await reviews.add({ summary, review, snapshots });
      await reviews.keepNewest(MOST_KEPT);
      await audit.append({ at: now, actor: by, action: 'plan.reviewed', service: `plan:${name}`, summary: verdict });
    });
    await this.#note(reviewed);
    this.#deps.updates.announce({ type: 'scan' });
    return { ...summary, review };
  }

  /** For a review that is made elsewhere, and not kept here. */
  async handIn(name: string, given: Submission, sender: Identity): Promise<PlanReceipt> {
    const reviewed = await this.#review(name, given, sender);
    const isVisible = ({ report }: StoredService): boolean => hasRoleOn(sender, 'viewer', report);
    const warnings = await this.#note({ ...reviewed, services: reviewed.services.filter(isVisible) });
    const { states, gaps } = knownStates(reviewed.stateSet);
    const visible = (await this.#deps.store.services.all()).filter(isVisible);
    return {
      states: statesFor(given, states, visible, this.#deps),
      gaps: hasRoleEverywhere(sender, 'viewer') ? [...gaps] : [],
      warnings,
    };
  }

  /** For a plan that was pushed as a state is. Answers with warnings for its sender. */
  async notePushed(name: string, plan: Submission, sender: Identity): Promise<string[]> {
    return this.#note(await this.#review(name, plan, sender));
  }

  async list(): Promise<ReviewList> {
    const { store } = this.#deps;
    const summaries = await store.reviews.summaries();
    const movedSince = this.#movedSince();
    const known = new Map<string, Snapshots>();
    const reviews: ReviewSummary[] = [];
    for (const summary of summaries) {
      const snapshots = this.#snapshots.get(summary.id) ?? (await store.reviews.get(summary.id))?.snapshots;
      if (!snapshots) continue;
      known.set(summary.id, snapshots);
      reviews.push((await movedSince(snapshots)).length > 0 ? asStale(summary) : summary);
    }
    this.#snapshots = known;
    return { reviews };
  }

  /** A review speaks of the moment when it was made. Once one of its services has moved, it says so. */
  async get(id: string): Promise<ReviewView> {
    const kept = await this.#deps.store.reviews.get(id);
    if (!kept) throw new Refusal('not-found', `There is no such review. Only the latest ${MOST_KEPT} are kept.`);
    const moved = await this.#movedSince()(kept.snapshots);
    if (moved.length === 0) return { ...kept.summary, review: kept.review };
    const message = `This review is out of date: ${quotedList(moved.slice(0, 3))}${moved.length > 3 ? ' and others' : ''} changed since, perhaps by this very apply. Review a new plan.`;
    const summary = asStale(kept.summary);
    const caveats = [{ kind: 'stale' as const, message }, ...kept.review.caveats];
    return { ...summary, review: { ...kept.review, verdict: summary.verdict, caveats } };
  }

  /** Names the services that are no longer as a review saw them. It reads each once, however many reviews have it. */
  #movedSince(): (snapshots: Snapshots) => Promise<string[]> {
    const standingOf = oncePer(
      (key: string) => key,
      async (key: string) => {
        const report = (await this.#deps.store.services.get(key))?.report;
        return { name: report?.name ?? key, hash: report && standingHash(report) };
      },
    );
    return async (snapshots) => {
      const moved: string[] = [];
      for (const [key, then] of Object.entries(snapshots)) {
        const { name, hash } = await standingOf(key);
        if (hash !== then) moved.push(name);
      }
      return moved;
    };
  }

  /** The configuration may name more secrets than it did when a plan arrived. */
  async maskAnew(): Promise<void> {
    const { policy, mask } = this.#deps;
    if (policy.secrets.length === 0) return;
    await this.#deps.store.reviews.scrub(({ address }) => configuredSecrets(address, policy), mask);
  }

  async #review(name: string, given: Submission, sender: Identity): Promise<ReviewedPlan> {
    const { store, stateTracker, codeStore, views, connections, providers, mask } = this.#deps;
    const stateSet = await stateTracker.load();
    const known = knownStates(stateSet);
    const read = filledIn(given, known.states);

    const services: StoredService[] = [];
    const liveServices = await watchedServices(read, providers, async (ref) => {
      const service = await store.services.get(serviceKey(ref));
      if (service) services.push(service);
      return service && views.serviceAlone(service.report);
    });
    const everMasked = new Map(services.flatMap(({ secretPaths }) => [...secretPaths]));
    const plan = withEachSide(read, (side) => withSecretPaths(side, everMasked.get(side.key) ?? [], mask));
    const unplaced = reviewOf(plan, providers, { ...known, liveServices, connections }, mask);
    const stateCode = codeStore.of(known.states.find((state) => isMadeFrom(plan, state))?.name ?? name);
    const review = withHazardLocations(unplaced, { plan, stateCode, isWorkingCopy: false, providers, mask });
    return { name, plan: given, sender, review, services, stateSet };
  }

  async #note(given: ReviewedPlan): Promise<string[]> {
    const { isEnding, warnings } = await this.#deps.store.transaction((store) => notePlan(given, store, this.#deps));
    if (isEnding) this.#deps.rescan();
    return warnings;
  }
}

function asStale(summary: ReviewSummary): ReviewSummary {
  const verdict = summary.verdict === 'clear' ? 'incomplete' : summary.verdict;
  return { ...summary, verdict, fullyJudged: false, isStale: true };
}

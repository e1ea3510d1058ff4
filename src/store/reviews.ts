import { z } from 'zod';
import { Review, type ReviewedChange, ReviewSummary } from '../core/review/review.ts';
import type { Mask } from '../core/secrets/mask.ts';
import { scrubContext, scrubDifference } from '../core/secrets/scrub.ts';
import type { Path } from '../core/value/value.ts';
import { parseBody, Queries } from './queries.ts';

const KeptReview = z.object({
  summary: ReviewSummary,
  review: Review,
  /** By each service's key, a hash of how it stood then. */
  snapshots: z.record(z.string(), z.string()),
});
type KeptReview = z.infer<typeof KeptReview>;

/** What plans were found to do. The plans themselves are not kept. */
export class ReviewRows extends Queries {
  async add({ summary, ...body }: KeptReview): Promise<void> {
    await this.db
      .insertInto('reviews')
      .values({
        id: summary.id,
        received_at: summary.receivedAt,
        summary: JSON.stringify(summary),
        body: JSON.stringify(body),
      })
      .execute();
  }

  async get(id: string): Promise<KeptReview | undefined> {
    const rows = await this.db.selectFrom('reviews').selectAll().where('id', '=', id).execute();
    return this.parsed('reviews', rows, reviewOf)[0];
  }

  /** Newest first. */
  async summaries(): Promise<ReviewSummary[]> {
    const rows = await this.db
      .selectFrom('reviews')
      .select(['id', 'summary as body'])
      .orderBy('received_at', 'desc')
      .execute();
    return this.parsed('reviews', rows, parseBody(ReviewSummary));
  }

  async keepNewest(most: number): Promise<void> {
    const newest = this.db.selectFrom('reviews').select('id').orderBy('received_at', 'desc').limit(most);
    await this.db.deleteFrom('reviews').where('id', 'not in', newest).execute();
  }

  /** Masks, in every review, the paths that have become secret in each change. */
  async scrub(secretsOf: (change: ReviewedChange) => readonly Path[] | undefined, mask: Mask): Promise<void> {
    for (const { id } of await this.summaries()) {
      const kept = await this.get(id);
      if (!kept?.review.changes.some((change) => secretsOf(change)?.length)) continue;
      const changes = kept.review.changes.map((change) => ({
        ...change,
        differences: change.differences.map((difference) => scrubDifference(difference, secretsOf(change), mask)),
        context: scrubContext(change.context, secretsOf(change), mask),
      }));
      const body = JSON.stringify({ review: { ...kept.review, changes }, snapshots: kept.snapshots });
      await this.db.updateTable('reviews').set({ body }).where('id', '=', id).execute();
    }
  }
}

export function reviewOf({ summary, body }: { summary: string; body: string }): KeptReview {
  return KeptReview.parse({ summary: JSON.parse(summary), ...JSON.parse(body) });
}

import { explain, Failure } from '../core/failure.ts';
import type { Review } from '../core/review/review.ts';
import { keepComment } from '../repositories/hosted/comment.ts';
import { type CommentOptions, commentTarget } from './comment-target.ts';
import { asProse } from './output/markdown.ts';
import { markdownReview } from './output/markdown-review.ts';
import { network } from './system.ts';
import { warn } from './terminal.ts';

export function commentOnReview(review: Review, options: CommentOptions): Promise<void> {
  return comment(() => markdownReview(review), options);
}

/** Or an earlier "no hazards" would stay, and seem to speak for this plan. */
export function commentOnFailure(error: unknown, options: CommentOptions): Promise<void> {
  const why = error instanceof Failure ? asProse(error.message) : "The job's log says why.";
  return comment(() => `## Driftline review: the plan could not be reviewed\n\n${why}`, options);
}

/** The verdict alone decides the exit code, so a failure here is only told. */
async function comment(markdown: () => string, options: CommentOptions): Promise<void> {
  if (!options.comment && options.commentOn === undefined && options.commentName === undefined) return;
  try {
    await keepComment(commentTarget(options, process.env), markdown(), network);
  } catch (error) {
    warn(`The review was not posted as a comment. ${explain(error)}`);
  }
}

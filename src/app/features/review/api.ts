import { ReviewList, ReviewView } from '../../../api/review.ts';
import { get } from '../../lib/api.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';

export function useReviews(): Poll<ReviewList> {
  return usePoll({ queryKey: ['reviews'], queryFn: () => get('/reviews', ReviewList) });
}

export function useReview(id: string): Poll<ReviewView> {
  return usePoll({ queryKey: ['reviews', id], queryFn: () => get(`/reviews/${encodeURIComponent(id)}`, ReviewView) });
}

import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ReviewPage } from '../features/review/review-page.tsx';

export function ReviewRoute(): ReactNode {
  const { review } = useParams({ from: '/review/$review' });
  return <ReviewPage key={review} id={review} />;
}

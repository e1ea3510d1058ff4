import { PlanReceipt, ReviewList, ReviewReceipt, ReviewView } from '../../api/review.ts';
import { hasRoleEverywhere } from '../../core/access.ts';
import { Refusal } from '../../engine/refusal.ts';
import { idIn, type Route, route } from '../route.ts';

export const REVIEW_ROUTES: readonly Route[] = [
  {
    method: 'GET',
    path: '/reviews',
    summary: 'The reviews that are kept, newest first',
    role: 'viewer',
    output: ReviewList,
    handle: ({ engine }) => engine.reviews.list(),
  },
  {
    method: 'GET',
    path: '/reviews/:id',
    summary: 'One review',
    role: 'viewer',
    output: ReviewView,
    handle: (call) => call.engine.reviews.get(idIn(call)),
  },
  route({
    method: 'PUT',
    path: '/reviews/:name{.+}',
    summary: 'Reviews a plan. It takes an operator, or any push token',
    role: 'pipeline',
    queue: 'scans',
    output: ReviewReceipt,
    read: async ({ engine, identity, params: { name = '' } }, file) => {
      if (!hasRoleEverywhere(identity, 'operator') && !identity.states)
        throw new Refusal('forbidden', 'This needs the role operator on every service.');
      return engine.reviews.read(name, await file());
    },
    handle: async ({ engine, identity, params: { name = '' }, input }): Promise<ReviewReceipt> => {
      const { id, verdict, hazardCount, fullyJudged, worst } = await engine.reviews.keep(name, input, identity);
      return { id, verdict, hazardCount, fullyJudged, severity: worst?.severity };
    },
  }),
  route({
    method: 'PUT',
    path: '/plans/:name{.+}',
    summary:
      "Holds a plan against the states, for `driftline review`. An operator's plan ends the drift that it agrees with",
    role: 'viewer',
    scope: 'filtered',
    queue: 'scans',
    output: PlanReceipt,
    read: async ({ engine, params: { name = '' } }, file) => engine.reviews.read(name, await file()),
    handle: ({ engine, identity, params: { name = '' }, input }) => engine.reviews.handIn(name, input, identity),
  }),
];

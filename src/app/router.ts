import { createRootRoute, createRoute, createRouter, type Router, type RouterHistory } from '@tanstack/react-router';
import { z } from 'zod';
import { AuditKind } from '../core/audit.ts';
import { AccessPage } from './features/access/access-page.tsx';
import { PastSearch, RangeSearch } from './lib/time-search.ts';
import { ActivityRoute } from './routes/activity.tsx';
import { CrashRoute, NotFoundRoute } from './routes/fallbacks.tsx';
import { FleetRoute } from './routes/fleet.tsx';
import { HoldsRoute } from './routes/holds.tsx';
import { ReviewRoute, ReviewsRoute } from './routes/review.tsx';
import { RootRoute } from './routes/root.tsx';
import { ServiceRoute } from './routes/service.tsx';
import { SourcesRoute } from './routes/sources.tsx';

// Links get pasted and mangled, so a parameter that makes no sense is dropped and the page still opens.
const text = z.coerce.string().optional().catch(undefined);

const root = createRootRoute({
  component: RootRoute,
  notFoundComponent: NotFoundRoute,
  validateSearch: z.object({ repair: text, ...RangeSearch.shape }),
});

const fleet = createRoute({
  getParentRoute: () => root,
  path: '/',
  component: FleetRoute,
  validateSearch: z.object({
    q: text,
    health: text,
    cdn: text,
    verdict: text,
    severity: text,
    state: text,
    label: text,
  }),
});

const service = createRoute({
  getParentRoute: () => root,
  path: '/services/$provider/$id',
  component: ServiceRoute,
  validateSearch: z.object({
    ...PastSearch.shape,
    show: text,
    find: text,
    all: z.literal(true).optional().catch(undefined),
  }),
});

const activity = createRoute({
  getParentRoute: () => root,
  path: '/activity',
  component: ActivityRoute,
  validateSearch: z.object({ kind: AuditKind.optional().catch(undefined), service: text, actor: text, q: text }),
});

const reviews = createRoute({ getParentRoute: () => root, path: '/review', component: ReviewsRoute });

const review = createRoute({ getParentRoute: () => root, path: '/review/$review', component: ReviewRoute });

const holds = createRoute({ getParentRoute: () => root, path: '/holds', component: HoldsRoute });

const sources = createRoute({ getParentRoute: () => root, path: '/sources', component: SourcesRoute });

const access = createRoute({ getParentRoute: () => root, path: '/access', component: AccessPage });

const routeTree = root.addChildren([fleet, service, activity, reviews, review, holds, sources, access]);

export interface Routing {
  history: RouterHistory;
  basepath?: string;
}

export function createAppRouter(routing: Routing): Router<typeof routeTree> {
  return createRouter({ ...routing, routeTree, defaultErrorComponent: CrashRoute });
}

declare module '@tanstack/react-router' {
  interface Register {
    router: Router<typeof routeTree>;
  }
}

import { createRootRoute, createRoute, createRouter, type Router, type RouterHistory } from '@tanstack/react-router';
import { z } from 'zod';
import { FleetSort } from '../api/fleet-filter.ts';
import { AuditKind } from '../core/audit.ts';
import { ActKind } from '../core/episode/event.ts';
import { rememberFleetSearch } from './lib/fleet-search.ts';
import { laterScreen } from './lib/later.tsx';
import { SERVICE_VIEWS } from './lib/service-views.ts';
import { PastSearch, RangeSearch } from './lib/time-search.ts';
import { CrashRoute, NotFoundRoute } from './routes/fallbacks.tsx';
import { FleetRoute } from './routes/fleet.tsx';
import { RootRoute } from './routes/root.tsx';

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
    sort: FleetSort.optional().catch(undefined),
    page: z.number().int().positive().optional().catch(undefined),
  }),
});

const service = createRoute({
  getParentRoute: () => root,
  path: '/services/$provider/$id',
  component: laterScreen(() => import('./routes/service.tsx'), 'ServiceRoute'),
  validateSearch: z.object({
    ...PastSearch.shape,
    view: z.enum(SERVICE_VIEWS).optional().catch(undefined),
    show: text,
    q: text,
    only: z.literal('differences').optional().catch(undefined),
    // A resource's key, and then a path.
    field: z.array(z.string()).min(1).optional().catch(undefined),
    find: text,
    all: z.literal(true).optional().catch(undefined),
  }),
});

const changes = createRoute({
  getParentRoute: () => root,
  path: '/changes',
  component: laterScreen(() => import('./features/feed/feed-page.tsx'), 'FeedPage'),
  validateSearch: z.object({ author: text, cdn: text, label: text, kind: ActKind.optional().catch(undefined) }),
});

const activity = createRoute({
  getParentRoute: () => root,
  path: '/activity',
  component: laterScreen(() => import('./routes/activity.tsx'), 'ActivityRoute'),
  validateSearch: z.object({ kind: AuditKind.optional().catch(undefined), service: text, actor: text, q: text }),
});

const reviews = createRoute({
  getParentRoute: () => root,
  path: '/review',
  component: laterScreen(() => import('./features/review/reviews-page.tsx'), 'ReviewsPage'),
});

const review = createRoute({
  getParentRoute: () => root,
  path: '/review/$review',
  component: laterScreen(() => import('./routes/review.tsx'), 'ReviewRoute'),
});

const holds = createRoute({
  getParentRoute: () => root,
  path: '/holds',
  component: laterScreen(() => import('./features/holds/holds-page.tsx'), 'HoldsPage'),
});

const sources = createRoute({
  getParentRoute: () => root,
  path: '/sources',
  component: laterScreen(() => import('./features/setup/sources-page.tsx'), 'SourcesPage'),
});

const access = createRoute({
  getParentRoute: () => root,
  path: '/access',
  component: laterScreen(() => import('./features/access/access-page.tsx'), 'AccessPage'),
});

const routeTree = root.addChildren([fleet, service, changes, activity, reviews, review, holds, sources, access]);

export interface Routing {
  history: RouterHistory;
  basepath?: string;
}

export function createAppRouter(routing: Routing): Router<typeof routeTree> {
  const router = createRouter({ ...routing, routeTree, defaultErrorComponent: CrashRoute });
  rememberFleetSearch(router);
  return router;
}

declare module '@tanstack/react-router' {
  interface Register {
    router: Router<typeof routeTree>;
  }
}

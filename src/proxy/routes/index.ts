import { z } from 'zod';
import { openApiOf } from '../openapi.ts';
import type { Route } from '../route.ts';
import { ACCESS_ROUTES } from './access.ts';
import { DEMO_ROUTES } from './demo.ts';
import { FEED_ROUTES } from './feed.ts';
import { FLEET_ROUTES } from './fleet.ts';
import { HOLD_ROUTES } from './holds.ts';
import { PULL_REQUEST_ROUTES } from './pull-requests.ts';
import { REPAIR_ROUTES } from './repairs.ts';
import { REVIEW_ROUTES } from './reviews.ts';
import { SERVICE_ROUTES } from './services.ts';
import { SOURCE_ROUTES } from './sources.ts';

export const ROUTES: readonly Route[] = [
  ...FLEET_ROUTES,
  ...SERVICE_ROUTES,
  ...FEED_ROUTES,
  ...REPAIR_ROUTES,
  ...HOLD_ROUTES,
  ...PULL_REQUEST_ROUTES,
  ...SOURCE_ROUTES,
  ...REVIEW_ROUTES,
  ...ACCESS_ROUTES,
  ...DEMO_ROUTES,
  {
    method: 'GET',
    path: '/openapi.json',
    summary: 'This document',
    role: 'viewer',
    scope: 'filtered',
    output: z.looseObject({}),
    handle: () => openApiOf(ROUTES),
  },
];

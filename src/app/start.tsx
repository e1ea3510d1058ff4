import { prefetchFleet } from './lib/queries.ts';
import './lib/csp.ts';
import './styles.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { followUpdates, type Listen } from './lib/live/updates.ts';
import { queryClient } from './lib/query-client.ts';
import { type Site, setSite } from './lib/urls.ts';
import { createAppRouter, type Routing } from './router.ts';

/** What differs between the page that a server sends and the static demo. */
export interface Host {
  site: Site;
  routing: Routing;
  listen: Listen;
}

export function startApp({ site, routing, listen }: Host): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('index.html has no #root element.');

  setSite(site);
  prefetchFleet();
  followUpdates(listen);

  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={createAppRouter(routing)} />
      </QueryClientProvider>
    </StrictMode>,
  );
}

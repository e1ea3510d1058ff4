import type { AnyRouter } from '@tanstack/react-router';

const KEY = 'driftline-fleet-search';

type Search = Record<string, unknown>;

let remembered: Search | undefined;

/** Notes the fleet's filters whenever it is on show, so that the way back from a service can bring them back. */
export function rememberFleetSearch(router: AnyRouter): void {
  router.subscribe('onResolved', ({ toLocation: { pathname, search } }) => {
    if (pathname !== '/') return;
    remembered = { ...search, repair: undefined };
    try {
      sessionStorage.setItem(KEY, JSON.stringify(remembered));
    } catch {
      // Without storage they last until the page is reloaded.
    }
  });
}

/** The fleet's route checks it like any other search. */
export function lastFleetSearch(): Search {
  try {
    return remembered ?? JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
  } catch {
    return {};
  }
}

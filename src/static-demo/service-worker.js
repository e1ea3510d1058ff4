// msw's service worker, made fit for a tab that stays open. These listeners run before its own.
const API = new URL('in-browser/', location.href).href;

addEventListener('fetch', (event) => {
  // The page's files need no detour.
  if (!event.request.url.startsWith(API)) return event.stopImmediatePropagation();
  // Browsers stop an idle service worker. msw then forgets its tabs, and would send their requests to the host.
  activeClientIds.add(event.clientId);
});

// msw unregisters when its last tab unloads, which races with a reload and strands a page that Back restores.
addEventListener('message', (event) => {
  if (event.data === 'CLIENT_CLOSED') event.stopImmediatePropagation();
});

// msw passes a request on to the host when its page has just gone, and that request may hold a dropped state.
globalThis.fetch = async () => Response.error();

importScripts('mockServiceWorker.js');

export const NO_SERVICE_WORKER =
  'It needs a service worker, which this browser did not allow. Private windows and blocked site data are the usual causes, so try an ordinary window.';

/** Says why the demo cannot run in this browser, if it cannot. */
export function missingFeature(): string | undefined {
  if (!isSecureContext) {
    return 'It needs a service worker, which browsers allow only over https and on localhost. Open this page with https.';
  }
  if (!('serviceWorker' in navigator)) return NO_SERVICE_WORKER;
  if (!('WebAssembly' in globalThis)) {
    return 'Its database needs WebAssembly, which is off in this browser. A lockdown or enhanced security mode is the usual cause.';
  }
  return undefined;
}

/** Where a stream cannot be handed to the service worker, msw waits for its end, and the event stream has none. */
export function canStream(): boolean {
  const stream = new ReadableStream();
  try {
    structuredClone(stream, { transfer: [stream] });
    return true;
  } catch {
    return false;
  }
}

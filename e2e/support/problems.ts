import type { BrowserContext, ConsoleMessage } from '@playwright/test';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

/** A list that grows with each error and outside request of any tab, worker or service worker. */
export async function watchForProblems(context: BrowserContext): Promise<string[]> {
  const problems: string[] = [];
  const onConsole = (message: ConsoleMessage): void => {
    if (message.type() === 'error') problems.push(message.text());
  };
  context.on('console', onConsole);
  context.on('weberror', (error) => problems.push(String(error.error())));
  context.on('serviceworker', (worker) => {
    worker.on('console', onConsole);
    // Playwright does not report what a service worker throws. This fails only if the worker is already gone.
    worker.evaluate(logUncaughtErrors).catch(() => undefined);
  });
  await context.route(
    ({ protocol, hostname }) => protocol !== 'file:' && !LOOPBACK.includes(hostname),
    (route) => {
      problems.push(`Request off loopback: ${route.request().url()}`);
      return route.abort();
    },
  );
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => console.error(`CSP violation: ${event.violatedDirective}`)),
  );
  return problems;
}

function logUncaughtErrors(): void {
  addEventListener('error', ({ message }) => console.error(message));
  addEventListener('unhandledrejection', ({ reason }) => console.error(String(reason)));
}

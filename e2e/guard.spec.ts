import { listen } from '../mocks/listen.ts';
import { expect, test } from './support/fixtures.ts';

const PLACES = ['page', 'worker', 'service-worker'];

// The guard takes outside.localhost for another machine, though it is this test's own server.
const misbehave = (place: string): string => `{
  console.error('${place} logged');
  setTimeout(() => { throw new Error('${place} threw'); });
  Promise.reject(new Error('${place} rejected'));
  fetch('http://outside.localhost:' + location.port + '/${place}').catch(() => {});
}`;

const PAGE = `<script type="module">
  ${misbehave('page')}
  new Worker('worker.js').postMessage('go');
  navigator.serviceWorker.register('service-worker.js');
  const { active } = await navigator.serviceWorker.ready;
  // The guard needs a moment to reach a new service worker.
  setInterval(() => active.postMessage('go'), 200);
</script>`;

test('the guard sees errors and outside requests of a page, a worker and a service worker', async ({ page, guard }) => {
  guard.allow(/./);
  const server = await listen(async ({ url }) => {
    const place = /([\w-]+)\.js$/.exec(url)?.[1];
    const [body, type] = place ? [`onmessage = () => ${misbehave(place)}`, 'text/javascript'] : [PAGE, 'text/html'];
    return new Response(body, { headers: { 'content-type': type } });
  });
  const expected = PLACES.flatMap((place) => [
    ...['logged', 'threw', 'rejected'].map((deed) => `(^| )${place} ${deed}`),
    `^Request off loopback: .*/${place}$`,
  ]);
  const unseen = (): string[] => expected.filter((text) => !guard.problems.some((problem) => problem.match(text)));

  try {
    await page.goto(server.url);
    await expect.poll(unseen).toEqual([]);
  } finally {
    await server.close();
  }
});

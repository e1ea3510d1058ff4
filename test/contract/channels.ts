// Gives any CDN's world a webhook and a pager, which answer in the process.
import { ROUTING_KEY, SIGNING_KEY } from '../support/notifying.ts';

const RECEIVER = 'https://receiver.invalid';

export function withChannels(world, { hasValues = false, labels = undefined, timeoutMs = 500 } = {}) {
  const received = { webhook: [], pagerduty: [], change: [], heartbeat: [] };
  const fetch = async (request) => {
    if (!request.url.startsWith(RECEIVER)) return world.simulator.fetch(request);
    const text = await request.text();
    received[new URL(request.url).pathname.split('/')[1]].push(text && JSON.parse(text));
    return new Response(null, { status: 202 });
  };
  const receiver = (type) => ({ type, url: `${RECEIVER}/${type}`, routingKey: ROUTING_KEY, signingKey: SIGNING_KEY });
  const options = {
    transport: { fetch, clock: world.clock, timeoutMs },
    notifications: {
      dashboardUrl: () => 'https://driftline.invalid',
      heartbeatUrl: `${RECEIVER}/heartbeat`,
      channels: ['webhook', 'pagerduty'].map((name) => ({ name, hasValues, labels, receiver: receiver(name) })),
    },
  };
  const { restart, scan } = world;
  Object.assign(world, {
    received,
    restart: (more = {}) => restart({ ...options, ...more }),
    /** Scans, and delivers what is due. */
    async scan(id) {
      const view = await scan(id);
      await world.engine.notifier.tick();
      return view;
    },
    /** What has arrived since the last time that this was asked. */
    messages: () => received.webhook.splice(0).map(({ data }) => data),
    pages: () => received.pagerduty.splice(0).flatMap(({ event_action }) => event_action ?? []),
  });
  world.restart();
  return world;
}

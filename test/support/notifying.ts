// The world with notification channels, whose receiver is a real server on loopback.
import { onTestFinished } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { listen } from '../../mocks/listen.ts';
import { createWorld, SHOP } from './world.ts';

export const ROUTING_KEY = 'SECRET00000000000000000000routes';
export const SIGNING_KEY = new TextEncoder().encode('SECRET-signing-key-of-32-bytes!!');
export const DASHBOARD = 'https://driftline.example.com';

/** A long scan blocks the loop past the keep-alive, and the next call would then meet a closed socket. */
const accepted = () => new Response(null, { status: 202, headers: { connection: 'close' } });

/** `channels` holds each one's settings by its name, which is also its type unless it says otherwise. */
export async function createNotifyingWorld({
  channels = { webhook: {}, pagerduty: {} },
  services = 1,
  ...options
} = {}) {
  const world = await createWorld(options);
  const calls = [];
  /** By channel: what to answer in place of 202. */
  const answers = {};
  const receiver = await listen(async (request) => {
    const { pathname, search } = new URL(request.url);
    const channel = pathname.split('/')[1];
    const text = await request.text();
    const call = {
      channel,
      path: pathname + search,
      method: request.method,
      headers: Object.fromEntries(request.headers),
      text,
      body: text && JSON.parse(text),
    };
    calls.push(call);
    const response = (await answers[channel]?.(call)) ?? accepted();
    call.status = response.status;
    return response;
  });
  onTestFinished(() => receiver.close());

  const ids = ['shop', ...Array.from({ length: services - 1 }, (_, index) => `shop-${index + 2}`)];
  for (const id of ids.slice(1))
    world.account.createService({ ...SHOP, id, name: id, domain: [{ name: `${id}.example.com` }] });
  const resources = new Map();
  /** Records these services in the state as they are now, and leaves the others as they were. */
  const record = (...changed) => {
    for (const id of changed) resources.set(id, serviceResource(world.account, id));
    world.writeState(...resources.values());
  };
  record(...ids);

  const start = (extra = {}, given = channels) =>
    world.restart({
      transport: {
        clock: world.clock,
        timeoutMs: 2000,
        fetch: (request) => (request.url.startsWith(receiver.url) ? fetch(request) : world.fastly.fetch(request)),
      },
      notifications: {
        dashboardUrl: () => DASHBOARD,
        heartbeatUrl: `${receiver.url}/heartbeat/SECRET`,
        channels: Object.entries(given).map(([name, { type = name, ...filters }]) => ({
          name,
          ...filters,
          receiver: {
            type,
            url: `${receiver.url}/${name}/${type === 'pagerduty' ? 'v2/enqueue' : 'SECRET?sig=SECRET'}`,
            routingKey: ROUTING_KEY,
            signingKey: SIGNING_KEY,
          },
        })),
      },
      ...extra,
    });
  start();

  const tick = async (ms = 0) => {
    world.clock.advance(ms);
    await world.engine.notifier.tick();
  };
  /** What has arrived at a channel since the last time that this was asked. */
  const take = (channel) => {
    const fresh = calls.filter((call) => call.channel === channel && call.status < 300 && !call.isTaken);
    for (const call of fresh) call.isTaken = true;
    return fresh.map(({ body }) => body);
  };
  const step = async (ms = 30_000) => {
    world.clock.advance(ms);
    await world.engine.scanner.refresh();
    await tick();
  };
  return Object.assign(world, {
    ...{ ids, calls, answers, record, start, tick, take, step },
    titles: (channel = 'webhook') => take(channel).map(({ data }) => data.title),
    pages: () => take('pagerduty').map(({ event_action = 'change' }) => event_action),
    setTtl: (ttl, id = 'shop') => world.account.change(id, { settings: { default_ttl: ttl } }),
    /** Gets the first scan and its summaries out of the way. */
    async settle() {
      await step();
      calls.length = 0;
      return this;
    },
  });
}

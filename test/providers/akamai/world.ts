// The real engine, watching one state and one simulated Akamai account.
import { createAkamaiSimulator } from '../../../mocks/akamai/simulator.ts';
import { activationResource, propertyResource } from '../../../mocks/akamai/terraform.ts';
import { siteTree } from '../../../mocks/akamai/trees.ts';
import { createWorld } from '../../support/world.ts';

export function environmentOf(credentials, more = {}) {
  return {
    ...Object.fromEntries(Object.entries(credentials).map(([key, value]) => [`AKAMAI_${key.toUpperCase()}`, value])),
    ...more,
  };
}

export async function createAkamaiWorld({
  property = {},
  settings = {},
  wrapFetch = (fetch) => fetch,
  ...options
} = {}) {
  const base = await createWorld(options);
  const { clock } = base;
  const akamai = createAkamaiSimulator({ clock, activationMs: 60_000, ...settings });
  const { account } = akamai;
  const id = account.createProperty({
    name: 'site',
    rules: siteTree(),
    hostnames: ['www.example.com', 'shop.example.com'],
    ...property,
  });
  const service = { provider: 'akamai', id };
  const { restart, writeState } = base;

  const world = Object.assign(base, {
    akamai,
    account,
    id,
    restart: (more = {}) =>
      restart({
        environment: environmentOf(akamai.credentials),
        transport: { fetch: wrapFetch(akamai.fetch), clock, timeoutMs: 500 },
        ...more,
      }),
    /** Writes the state as an apply or a refresh would, with any further resources. */
    record: (...more) =>
      writeState(
        propertyResource(account, id),
        account.activeVersion(id) ? activationResource(account, id, 'PRODUCTION') : [],
        ...more,
      ),
    service,
    prepare: (offer, selection) => world.engine.repairs.prepare({ service, offer, selection }, 'ana'),
    writes: () =>
      akamai.requests.writes().map(
        ({ method, path }) =>
          `${method} ${path
            .replace(`/papi/v1/properties/${id}`, '')
            .replace(/\?.*?(dryRun=true|$).*/, ' $1')
            .trim()}`,
      ),
  });
  world.restart();
  world.record();
  clock.advance(7_200_000);
  return world;
}

export const TTL = 'changed rules > Static content > Images > behaviors > caching > ttl';

export const shortenTtl = {
  rules: (root) => void Object.assign(root.children[1].children[1].behaviors[0].options, { ttl: '1m' }),
};

/** For `wrapFetch`: each answer to a GET passes through `edit`, which changes its body in place. */
export const editingAnswers = (edit) => (fetch) => async (request) => {
  const response = await fetch(request);
  if (request.method !== 'GET' || !response.ok) return response;
  const body = await response.json();
  edit(body, new URL(request.url).pathname);
  return Response.json(body, response);
};

/** www.example.com, with a certificate of the Cloud Certificate Manager and every kind of setting that it allows. */
export const ccmHostname = (more = {}) => ({
  cnameFrom: 'www.example.com',
  cnameTo: 'www.example.com.edgekey.net',
  certProvisioningType: 'CCM',
  ccmCertificates: { rsaCertId: '11' },
  mtls: { caSetId: '7', checkClientOcsp: true },
  tlsConfiguration: {
    cipherProfile: 'ak-akamai-2020q1',
    disallowedTlsVersions: ['TLSv1', 'TLSv1_1'],
    stapleServerOcspResponse: true,
  },
  ...more,
});

/** Leaves two of the fourteen. */
export const loseRules = { rules: (root) => void root.children.splice(1) };

/** Edits the first version while it is a draft and serves a copy of it, so that no version keeps what it held. */
export function overwriteAndActivate(account, id, edit) {
  account.edit(id, 1, edit);
  const copy = account.draft(id);
  for (const network of ['STAGING', 'PRODUCTION']) account.activate(id, copy, network);
}

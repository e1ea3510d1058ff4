// Gives the hostnames of each CDN's service a certificate.
import { enrollmentResource } from '../../../mocks/akamai/cps/terraform.ts';
import { tlsResource } from '../../../mocks/fastly/tls/terraform.ts';

interface Certified {
  /** Serves a new one instead, and leaves the old one in the account. */
  replace(expiresAt: number): void;
  /** The service's resources, with or without the certificate. */
  state(hasCertificate: boolean): object[];
  /** The calls that tell its expiry. */
  calls: RegExp;
}

/** One that `isManaged` is the shortest-lived kind that the CDN renews by itself. */
export const CERTIFICATES: Record<string, (world, options: { expiresAt: number; isManaged: boolean }) => Certified> = {
  Fastly(world, { expiresAt, isManaged }) {
    const { tls } = world.account;
    const domain = '*.example.com';
    const id = isManaged ? tls.subscribe([domain], 'certainly') : tls.upload([domain], { expiresAt });
    const activation = isManaged ? tls.issue(id, { expiresAt }) : tls.activate(id, domain);
    return {
      replace: (later) => tls.update(activation, { certificate_id: tls.upload([domain], { expiresAt: later }) }),
      state: (hasCertificate) => [...world.resources(), ...(hasCertificate ? [tlsResource(tls, id)] : [])],
      calls: /^\/tls\//,
    };
  },

  Akamai(world, { expiresAt, isManaged }) {
    const enroll = (at) => world.akamai.cps.create(['*.example.com'], isManaged ? 'dv' : 'third-party', at);
    const enrollment = enroll(expiresAt);
    return {
      replace: enroll,
      state: (hasCertificate) => [...world.resources(), ...(hasCertificate ? [enrollmentResource(enrollment)] : [])],
      calls: /^\/cps\//,
    };
  },

  'Front Door'(world, { expiresAt, isManaged }) {
    const { account, ids } = world;
    const expirationDate = (at) => new Date(at).toISOString();
    const serve = (name, at) => {
      const secretSource = { id: ids.id.replace(/Microsoft\.Cdn\/.*/, `Microsoft.KeyVault/vaults/kv/secrets/${name}`) };
      const parameters = { type: 'CustomerCertificate', secretSource, useLatestVersion: true };
      account.put(ids.secret(name), { properties: { parameters } });
      account.force(ids.secret(name), { parameters: { expirationDate: expirationDate(at) } });
      for (const domain of ['www', 'api'])
        account.update(ids.domain(domain), {
          tlsSettings: { certificateType: 'CustomerCertificate', secret: { id: ids.secret(name) } },
        });
    };
    if (isManaged) {
      const parameters = {
        type: 'ManagedCertificate',
        subject: 'www.example.com',
        expirationDate: expirationDate(expiresAt),
      };
      account.load({ id: ids.secret('made'), name: 'made', properties: { parameters } });
    } else serve('first', expiresAt);
    return {
      replace: (later) => serve('second', later),
      state: (hasCertificate) => world.resources().filter(({ type }) => hasCertificate || !type.endsWith('_secret')),
      calls: /\/secrets/,
    };
  },
};

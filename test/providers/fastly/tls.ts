// One healthy object of each of Fastly's TLS types.
import { tlsResource, validationResource } from '../../../mocks/fastly/tls/terraform.ts';
import { fastly } from '../../contract/cdns/fastly.ts';
import type { FamilyCases } from '../../contract/families/suite.ts';

const REMOVED = 'fastly/certificate-removed';
const set = (name, fields) => (world) => world.tls.update(world[name], fields);
const remove = (name) => (world) => world.tls.delete(world[name]);

export const TLS: FamilyCases = {
  cdn: fastly,
  calls: /^\/tls\//,
  grant: /TLS management/,
  arrange({ account: { tls } }) {
    const subscription = tls.subscribe(['shop.example.com', 'www.example.com']);
    const issued = tls.issue(subscription);
    const certificate = tls.upload(['api.example.com']);
    const activation = tls.activate(certificate, 'api.example.com');
    const mutual = tls.demandClientCertificates('partners', [activation]);
    const [platform, key] = [tls.uploadToPlatform(['tenant.example.org']), tls.uploadKey('api')];
    return { tls, subscription, issued, certificate, activation, mutual, platform, key };
  },
  resources: ({ tls, subscription, certificate, activation, mutual, platform, key }) => [
    ...[subscription, certificate, activation, mutual, platform, key].map((id) => tlsResource(tls, id)),
    validationResource(tls, subscription),
  ],
  types: {
    fastly_tls_subscription: {
      edit: {
        make: set('subscription', { domains: ['shop.example.com'] }),
        finds: 'removed domains > www.example.com',
      },
      remove: remove('subscription'),
      stranger({ tls }) {
        const id = tls.subscribe(['blog.example.com']);
        tls.issue(id);
        return id;
      },
      destroying: REMOVED,
    },
    fastly_tls_subscription_validation: {
      edit: { none: 'It has no value of its own.' },
      remove: remove('subscription'),
      stranger: { none: 'The provider has no importer for it.' },
      destroying: null,
    },
    fastly_tls_certificate: {
      edit: { make: set('certificate', { serial_number: '7' }), finds: 'changed serial_number' },
      remove: ({ tls, activation, certificate }) => [activation, certificate].map((id) => tls.delete(id)),
      stranger: ({ tls }) => tls.upload(['old.example.com']),
      destroying: null,
    },
    fastly_tls_activation: {
      edit: { make: set('activation', { configuration_id: 'other' }), finds: 'changed configuration_id' },
      remove: remove('activation'),
      stranger: ({ tls, certificate }) => tls.activate(certificate, 'more.example.com'),
      destroying: REMOVED,
    },
    fastly_tls_platform_certificate: {
      edit: { make: set('platform', { not_after: '2040-01-01T00:00:00.000Z' }), finds: 'changed not_after' },
      remove: remove('platform'),
      stranger: ({ tls }) => tls.uploadToPlatform(['other.example.org']),
      destroying: REMOVED,
    },
    fastly_tls_private_key: {
      edit: { make: set('key', { name: null }), finds: 'changed name' },
      remove: remove('key'),
      stranger: ({ tls }) => tls.uploadKey(null),
      destroying: null,
    },
    fastly_tls_mutual_authentication: {
      edit: { make: set('mutual', { enforced: false }), finds: 'changed enforced' },
      remove: remove('mutual'),
      stranger: ({ tls }) => tls.demandClientCertificates('other', []),
      destroying: 'fastly/tls-weakened',
    },
  },
};

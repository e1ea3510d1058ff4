// TLS subscriptions, as JSON:API. No recording shows one past `pending`, so the rest follows Fastly's documentation.
import { badRequest } from '../errors.ts';
import type { Call } from '../http/call.ts';
import { recordRoutes } from '../http/records.ts';
import type { Routes } from '../http/router.ts';
import type { AccountData, AccountRecord } from '../model.ts';
import { recordsIn } from '../rules/records.ts';
import { type Input, isInput } from '../schema/fields.ts';
import { idFrom } from '../store.ts';
import { CONFIGURATION } from './console.ts';
import { domainsOf, PATHS, page, reference, references, times } from './json-api.ts';
import { certificateView, issuedFor } from './views.ts';

export const subscriptionRoutes: Routes = {
  ...recordRoutes({
    path: PATHS.subscription,
    required: ['domains'],
    optional: {
      certificate_authority: 'certainly',
      common_name: undefined,
      configuration: CONFIGURATION,
    },
    updateMethod: 'PATCH',
    read: fieldsIn,
    check: ({ common_name, ...fields }) => {
      if (common_name && !domainsOf(fields).includes(String(common_name)))
        throw badRequest('The common name must be one of the domains');
    },
    view: (subscription, call) => ({
      data: subscriptionView(subscription, call.ctx.data),
      ...includedWith([subscription], call),
    }),
    list: (subscriptions, call) =>
      page(subscriptions, call.url, (items) => ({
        data: items.map((one) => subscriptionView(one, call.ctx.data)),
        ...includedWith(items, call),
      })),
  }),

  'GET /tls/domains': ({ ctx: { data }, url }) => {
    const certificate = url.searchParams.get('filter[tls_certificates.id]');
    const having = (path: string, domain: string): string[] =>
      recordsIn(data, path).flatMap(({ id, fields }) =>
        [fields.domain, ...domainsOf(fields)].includes(domain) ? id : [],
      );
    const certificatesOf = (domain: string): string[] =>
      [PATHS.certificate, PATHS.issued].flatMap((path) => having(path, domain));
    const all = [PATHS.subscription, PATHS.certificate].flatMap((path) => recordsIn(data, path));
    const domains = [...new Set(all.flatMap(({ fields }) => domainsOf(fields)))]
      .filter((domain) => !certificate || certificatesOf(domain).includes(certificate))
      .map((domain) => ({
        ...reference('tls_domain', domain),
        relationships: {
          tls_activations: references('tls_activation', having(PATHS.activation, domain)),
          tls_certificates: references('tls_certificate', certificatesOf(domain)),
          tls_subscriptions: references('tls_subscription', having(PATHS.subscription, domain)),
        },
      }));
    return page(domains, url, (items) => ({ data: items }));
  },
};

function fieldsIn({ input }: Call): Input {
  const at = (...path: string[]): unknown =>
    path.reduce((value, key) => (isInput(value) ? value[key] : null), input.data);
  const ids = (name: string): unknown[] =>
    [at('relationships', name, 'data')].flat().flatMap((one) => (isInput(one) && one.id ? [one.id] : []));
  // Fastly's own client names the domains in the singular.
  const domains = [...ids('tls_domains'), ...ids('tls_domain')];
  return {
    domains: domains.length > 0 ? domains : undefined,
    common_name: ids('common_name')[0],
    configuration: ids('tls_configuration')[0],
    certificate_authority: at('attributes', 'certificate_authority'),
  };
}

function includedWith(subscriptions: AccountRecord[], { ctx, url, input }: Call): object {
  const asked = url.searchParams.get('include')?.split(',') ?? ('data' in input ? ['tls_authorizations'] : []);
  const included = subscriptions.flatMap((one) => [
    ...(asked.includes('tls_authorizations') ? domainsOf(one.fields).map((name) => authorizationView(one, name)) : []),
    ...(asked.includes('tls_certificates') ? issuedFor(ctx.data, one.id).map(certificateView) : []),
  ]);
  return included.length > 0 ? { included } : {};
}

function subscriptionView(subscription: AccountRecord, data: AccountData): object {
  const { id, fields } = subscription;
  const { certificate_authority, state = 'pending' } = fields;
  const domains = domainsOf(fields);
  return {
    ...reference('tls_subscription', id),
    attributes: { ...times(subscription), certificate_authority, state, has_active_order: state !== 'issued' },
    relationships: {
      tls_authorizations: { data: domains.map((domain) => reference('tls_authorization', idFrom(id + domain))) },
      tls_certificates: references(
        'tls_certificate',
        issuedFor(data, id).map((one) => one.id),
      ),
      tls_domains: { data: domains.map((domain) => reference('tls_domain', domain)) },
      common_name: { data: reference('tls_domain', fields.common_name ?? domains[0]) },
      tls_configuration: { data: reference('tls_configuration', fields.configuration) },
    },
  };
}

function authorizationView(subscription: AccountRecord, domain: string): object {
  const id = idFrom(subscription.id + domain);
  const challenges = [
    ['managed-dns', 'CNAME', `_acme-challenge.${domain}`, `${id.toLowerCase()}.validations.example.net`],
    ['managed-http-cname', 'CNAME', domain, 'sni.example.net'],
    ['managed-http-a', 'A', domain, '192.0.2.80'],
  ].map(([type, record_type, record_name, value]) => ({ type, record_type, record_name, values: [value] }));
  // The recordings have null for an authorization as it was made, and a list after any change.
  const { warnings = subscription.updatedAt === subscription.createdAt ? null : [] } = subscription.fields;
  return {
    ...reference('tls_authorization', id),
    attributes: { ...times(subscription), challenges, state: 'pending', warnings },
    relationships: {
      tls_domain: { data: reference('tls_domain', domain) },
      globalsign_email_challenge: { data: null },
      self_managed_http_challenge: { data: null },
    },
  };
}

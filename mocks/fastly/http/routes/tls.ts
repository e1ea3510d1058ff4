// TLS subscriptions, as JSON:API. No recording shows one past `pending`, so none is ever issued.
import { badRequest } from '../../errors.ts';
import type { AccountRecord } from '../../model.ts';
import { recordsIn } from '../../rules/records.ts';
import { type Input, isInput } from '../../schema/fields.ts';
import { idFrom } from '../../store.ts';
import type { Call } from '../call.ts';
import { pageOf, positiveParam } from '../paging.ts';
import { recordRoutes } from '../records.ts';
import type { Routes } from '../router.ts';

const SUBSCRIPTIONS = '/tls/subscriptions';

export const tlsRoutes: Routes = {
  ...recordRoutes({
    path: SUBSCRIPTIONS,
    required: ['domains'],
    optional: {
      certificate_authority: 'certainly',
      common_name: undefined,
      configuration: idFrom('TLS configuration'),
    },
    updateMethod: 'PATCH',
    read: fieldsIn,
    check: ({ common_name, ...fields }) => {
      if (common_name && !domainsOf(fields).includes(String(common_name)))
        throw badRequest('The common name must be one of the domains');
    },
    view: (subscription, { url, input }) => {
      const includes = 'data' in input || url.searchParams.get('include')?.includes('tls_authorizations');
      const included = domainsOf(subscription.fields).map((domain) => authorizationView(subscription, domain));
      return { data: subscriptionView(subscription), ...(includes && { included }) };
    },
    list: (subscriptions, { url }) => page(subscriptions.map(subscriptionView), url),
  }),

  'GET /tls/domains': ({ ctx, url }) => {
    const subscriptions = url.searchParams.get('filter[tls_certificates.id]') ? [] : recordsIn(ctx.data, SUBSCRIPTIONS);
    const domains = subscriptions.flatMap(({ id, fields }) =>
      domainsOf(fields).map((domain) => ({
        ...reference('tls_domain', domain),
        relationships: {
          tls_activations: { data: [] },
          tls_certificates: { data: [] },
          tls_subscriptions: { data: [reference('tls_subscription', id)] },
        },
      })),
    );
    return page(domains, url);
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

function domainsOf({ domains }: Input): string[] {
  return [domains].flat().map(String);
}

function reference(type: string, id: unknown): object {
  return { id, type };
}

function times({ createdAt, updatedAt }: AccountRecord): object {
  return { created_at: new Date(createdAt).toISOString(), updated_at: new Date(updatedAt).toISOString() };
}

function subscriptionView(subscription: AccountRecord): object {
  const { id, fields } = subscription;
  const { certificate_authority } = fields;
  const domains = domainsOf(fields);
  return {
    ...reference('tls_subscription', id),
    attributes: { ...times(subscription), certificate_authority, state: 'pending', has_active_order: true },
    relationships: {
      tls_authorizations: { data: domains.map((domain) => reference('tls_authorization', idFrom(id + domain))) },
      tls_certificates: { data: [] },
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
  const warnings = subscription.updatedAt === subscription.createdAt ? null : [];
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

function page(all: object[], url: URL): object {
  const { items, number, size, count, links } = pageOf(all, url, 'page[number]', positiveParam(url, 'page[size]', 100));
  return {
    data: items,
    links: { self: url.href, first: url.href, last: url.href, prev: null, next: null, ...links },
    meta: { per_page: size, current_page: number, record_count: all.length, total_pages: count },
  };
}

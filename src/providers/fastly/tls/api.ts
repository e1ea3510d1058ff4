// Fastly's TLS API, which speaks JSON:API. Each object is read into a flat one, under the provider's names.

import { z } from 'zod';
import type { AllowedCall, Segments } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Query } from '../../../http/gateway.ts';
import { allPages } from '../../../http/paging.ts';
import type { PlainContext } from '../../kit/read/plain.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { Meta, numberedPage, pageQuery } from '../api/json-api.ts';

const Id = z.string().min(1);
const Instant = z.iso.datetime({ offset: true });
const Text = z.string().nullish();
const Reference = z.object({ id: Id });
const One = z
  .object({ data: Reference.nullish() })
  .nullish()
  .transform((link) => link?.data?.id ?? '');
const Many = z.object({ data: z.array(Reference) }).transform(({ data }) => data.map(({ id }) => id));
const Domains = Many.transform((names) => names.map((name) => name.toLowerCase()));

/** What an answer has beside the objects that were asked for. */
const Included = z.object({
  id: z.string(),
  attributes: z.object({ not_before: Text, not_after: Text, warnings: z.array(z.unknown()).nullish() }).optional(),
});
type Included = ReadonlyMap<string, z.infer<typeof Included>['attributes']>;

export interface Collection<T> {
  /** In the plural. */
  noun: string;
  path: Segments;
  query?: Query;
  /** Gives a function, since an object may draw on what the answer includes. */
  item: z.ZodType<(included: Included) => T>;
}

function collection<Raw, T extends { id: string }>(
  where: Omit<Collection<T>, 'item'>,
  schema: z.ZodType<Raw>,
  flatten: (raw: Raw, included: Included) => T,
): Collection<T> {
  return { ...where, item: schema.transform((raw) => (included: Included) => flatten(raw, included)) };
}

export const SUBSCRIPTIONS = collection(
  {
    noun: 'TLS subscriptions',
    path: ['tls', 'subscriptions'],
    query: { include: 'tls_authorizations,tls_certificates' },
  },
  z.object({
    id: Id,
    attributes: z.object({
      certificate_authority: z.string(),
      state: z.string(),
      created_at: Instant,
      updated_at: Instant,
    }),
    relationships: z.object({
      tls_domains: Domains,
      common_name: One,
      tls_certificates: Many,
      tls_authorizations: Many.optional(),
    }),
  }),
  ({ id, attributes, relationships }, included) => ({
    id,
    ...attributes,
    domains: relationships.tls_domains,
    common_name: relationships.common_name,
    certificates: relationships.tls_certificates.map((one) => ({ ...included.get(one), id: one })),
    hasWarnings: (relationships.tls_authorizations ?? []).some((one) => included.get(one)?.warnings?.length),
  }),
);

export const ACTIVATIONS = collection(
  { noun: 'TLS activations', path: ['tls', 'activations'] },
  z.object({
    id: Id,
    relationships: z.object({
      tls_certificate: One,
      tls_configuration: One,
      tls_domain: One.pipe(Id),
      mutual_authentication: One,
    }),
  }),
  ({ id, relationships }) => ({
    id,
    certificate_id: relationships.tls_certificate,
    configuration_id: relationships.tls_configuration,
    domain: relationships.tls_domain.toLowerCase(),
    mutual_authentication_id: relationships.mutual_authentication,
  }),
);

export const CERTIFICATES = collection(
  { noun: 'TLS certificates', path: ['tls', 'certificates'] },
  z.object({
    id: Id,
    attributes: z.looseObject({ name: Text, not_before: Text, not_after: Instant }),
    relationships: z.object({ tls_domains: Domains }),
  }),
  ({ id, attributes, relationships }) => ({ ...attributes, id, domains: relationships.tls_domains }),
);

export const PLATFORM_CERTIFICATES = collection(
  { noun: 'Platform TLS certificates', path: ['tls', 'bulk', 'certificates'] },
  z.object({
    id: Id,
    attributes: z.object({ not_before: Instant, not_after: Instant }),
    relationships: z.object({ tls_domains: Domains, tls_configurations: Many }),
  }),
  ({ id, attributes, relationships }) => ({
    id,
    ...attributes,
    domains: relationships.tls_domains,
    configuration_id: relationships.tls_configurations[0] ?? '',
  }),
);

export const PRIVATE_KEYS = collection(
  { noun: 'TLS private keys', path: ['tls', 'private_keys'] },
  z.object({
    id: Id,
    attributes: z.looseObject({ name: Text, public_key_sha1: z.string(), replace: z.boolean().nullish() }),
  }),
  ({ id, attributes }) => ({ ...attributes, id }),
);

export const MUTUAL_AUTHENTICATIONS = collection(
  { noun: 'mutual authentications', path: ['tls', 'mutual_authentications'] },
  z.object({
    id: Id,
    attributes: z.object({ name: Text, enforced: z.boolean() }),
    relationships: z.object({ tls_activations: Many }),
  }),
  ({ id, attributes, relationships }) => ({ id, ...attributes, activation_ids: relationships.tls_activations }),
);

type ItemOf<C> = C extends Collection<infer T> ? T : never;
export type Subscription = ItemOf<typeof SUBSCRIPTIONS>;
export type Activation = ItemOf<typeof ACTIVATIONS>;
export type UploadedCertificate = ItemOf<typeof CERTIFICATES>;
export type PlatformCertificate = ItemOf<typeof PLATFORM_CERTIFICATES>;
export type PrivateKey = ItemOf<typeof PRIVATE_KEYS>;
export type MutualAuthentication = ItemOf<typeof MUTUAL_AUTHENTICATIONS>;

export const ALLOW_LIST: readonly AllowedCall[] = [
  SUBSCRIPTIONS,
  ACTIVATIONS,
  CERTIFICATES,
  PLATFORM_CERTIFICATES,
  PRIVATE_KEYS,
  MUTUAL_AUTHENTICATIONS,
].flatMap(({ path }): AllowedCall[] => [`GET /${path.join('/')}`, `GET /${path.join('/')}/*`]);

const Beside = z
  .array(Included)
  .nullish()
  .transform((all): Included => new Map(all?.map(({ id, attributes }) => [id, attributes])));

/** By id. One pass reads it once. */
export function listOf<T extends { id: string }>(of: Collection<T>, context: ReadContext): Promise<Map<string, T>> {
  const { http, answers, label, cache } = context;
  const schema = z.object({ data: z.array(of.item), included: Beside, meta: Meta });
  const read = (): Promise<T[]> =>
    allPages<T, number>({
      label,
      what: `list the ${of.noun}`,
      keyOf: ({ id }) => id,
      async page(number, what) {
        const query = { ...of.query, ...pageQuery(number) };
        const { data, included, meta } = await new ApiReader(http, answers).read(what, schema, of.path, query);
        const items = data.map((item) => item(included));
        return numberedPage(items, meta, number);
      },
    });
  return context.once(of.noun, async () => {
    const all = await cache.confirmEmpty(of.noun, read, ({ length }) => length === 0, { trustsFirst: true });
    return new Map(all.map((one) => [one.id, one]));
  });
}

/** From the list. Only a direct read can say that it is gone. */
export async function findIn<T extends { id: string }>(
  of: Collection<T>,
  id: string,
  context: PlainContext,
): Promise<T | undefined> {
  const listed = (await listOf(of, context)).get(id);
  if (listed) return listed;
  const answer = await context.find(z.object({ data: of.item, included: Beside }), [...of.path, id], of.query);
  return answer?.data(answer.included);
}

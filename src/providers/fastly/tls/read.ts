// How each TLS resource is read. None is repaired: Driftline has no certificates or keys to send.

import type { NotCompared } from '../../../core/diff/difference.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import { CERTIFICATE_EXPIRING } from '../../kit/findings/certificate-expiry.ts';
import type { LiveObject, PlainContext, PlainResource } from '../../kit/read/plain.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import { type AccountTls, accountTls, platformCertificates } from './account.ts';
import * as api from './api.ts';
import { dueForRotation, notDemanded, notIssued } from './findings.ts';
import { domainsOf, inState } from './in-state.ts';

const FORGET_FIRST =
  'Fastly no longer has it, and the provider fails on that instead of making another. Take it out of state (`terraform state rm`, `pulumi state delete`), and then run an apply.';
const NEEDS_PEM = 'Changing it takes the certificate or key itself, which Driftline does not keep. Run an apply.';

type Read<T> = (found: T, resource: Resource, context: PlainContext) => Promise<LiveObject | undefined>;

function listedIn<T extends { id: string }>(
  collection: api.Collection<T>,
  advice: Pick<PlainResource, 'whyNoRepair' | 'whenMissing'>,
  read: Read<T>,
): PlainResource {
  return {
    ...advice,
    async read(resource, context): Promise<LiveObject | undefined> {
      const found = await api.findIn(collection, resource.id, context);
      return found && read(found, resource, context);
    },
    describe(fields): { name?: string; hostnames: string[] } {
      const hostnames = domainsOf({ fields });
      return { name: textAt(fields, 'name') || textAt(fields, 'common_name') || hostnames[0], hostnames };
    },
  };
}

export const SUBSCRIPTION = listedIn(
  api.SUBSCRIPTIONS,
  { whyNoRepair: 'Changing a subscription orders a new certificate, which cannot be undone. Run an apply.' },
  async (subscription, resource, context) => {
    const [account, now] = [await accountTls(context), context.clock.now()];
    const expiry = account.certificates.expiryOf(subscription.id, now);
    return {
      values: { ...subscription, configuration_id: configurationOf(subscription, resource, account) },
      findings: [...expiry, ...notIssued(subscription, now)],
      notCompared: undatedIn(subscription.domains, account),
    };
  },
);

/**
 * A subscription's own configuration is the one that it began with, so the provider goes by its activations.
 * Until there is a certificate, it records that of any domain in the account.
 */
function configurationOf(
  { id, domains }: api.Subscription,
  { fields }: Resource,
  account: AccountTls,
): string | undefined {
  if (textAt(fields, 'certificate_id') === '') return undefined;
  const inUse = domains
    .flatMap((domain) => account.activations.get(domain) ?? [])
    .filter(({ certificate_id }) => account.subscriptions.get(certificate_id)?.id === id)
    .map(({ configuration_id }) => configuration_id);
  return inUse.find((one) => one === textAt(fields, 'configuration_id')) ?? inUse[0];
}

function undatedIn(domains: readonly string[], { undated }: AccountTls): NotCompared[] {
  const reason = 'Not checked: when its certificate expires. Fastly does not list that.';
  return domains.some((domain) => undated.has(domain)) ? [{ path: [], rules: [CERTIFICATE_EXPIRING], reason }] : [];
}

/** It exists for as long as its subscription has a certificate. */
export const VALIDATION = listedIn(
  api.SUBSCRIPTIONS,
  { whenMissing: 'Its subscription is gone, or has no certificate. An apply waits for a new one.' },
  async ({ id, certificates }) => (certificates.length > 0 ? { values: { subscription_id: id } } : undefined),
);

export const ACTIVATION = listedIn(
  api.ACTIVATIONS,
  {
    whyNoRepair: 'Driftline cannot tell that clients would accept the earlier certificate or settings. Run an apply.',
    whenMissing: FORGET_FIRST,
  },
  async (activation, { fields }, context) => {
    const values = { ...activation };
    const recorded = textAt(fields, 'certificate_id');
    if (recorded && recorded !== activation.certificate_id) {
      // A renewal gives a subscription's activations another certificate.
      const { subscriptions, uploaded } = await accountTls(context);
      const [was, is] = [subscriptions.get(recorded), subscriptions.get(activation.certificate_id)];
      if (is && (was ? was === is : !uploaded.has(recorded))) values.certificate_id = recorded;
    }
    const { id, notCompared } = await mutualOf(activation, textAt(fields, 'mutual_authentication_id') ?? '', context);
    return { values: { ...values, mutual_authentication_id: id }, notCompared };
  },
);

/** The provider records the id that an activation has, and never clears it, not even in the apply that detaches it. */
async function mutualOf(
  { id, mutual_authentication_id: named }: api.Activation,
  recorded: string,
  context: PlainContext,
): Promise<{ id: string; notCompared?: NotCompared[] }> {
  const { attached, attaching, ids } = inState(context.fleet);
  // Where a mutual authentication attaches itself, that is its difference alone.
  if (attached.has(id)) return { id: recorded };
  if (named || !recorded) return { id: named };
  const linked = (await accountTls(context)).mutual.get(id);
  if (linked) return { id: linked.id };
  const mayBeLeftOver = ids.has(recorded)
    ? attaching.has(recorded)
    : !(await api.findIn(api.MUTUAL_AUTHENTICATIONS, recorded, context));
  if (!mayBeLeftOver) return { id: '' };
  const reason =
    'It has no mutual authentication. State names one that is gone or no longer lists it, as it also does after an apply that meant this.';
  return { id: recorded, notCompared: [{ path: ['mutual_authentication_id'], reason }] };
}

const UPLOADED = { whyNoRepair: NEEDS_PEM, whenMissing: FORGET_FIRST };

const withExpiry: Read<{ id: string }> = async (certificate, _resource, context) => ({
  values: certificate,
  findings: (await accountTls(context)).certificates.expiryOf(certificate.id, context.clock.now()),
});

export const CERTIFICATE = listedIn(api.CERTIFICATES, UPLOADED, withExpiry);

export const PLATFORM_CERTIFICATE = listedIn(api.PLATFORM_CERTIFICATES, { whyNoRepair: NEEDS_PEM }, withExpiry);

export const PRIVATE_KEY = listedIn(api.PRIVATE_KEYS, UPLOADED, async (key) => ({
  values: key,
  findings: dueForRotation(key),
}));

export const MUTUAL_AUTHENTICATION = listedIn(
  api.MUTUAL_AUTHENTICATIONS,
  { whyNoRepair: NEEDS_PEM },
  async (mutual, { fields }) => {
    // An activation can attach itself too, so those that state does not name are no drift.
    const named = new Set(keysAt(fields, 'activation_ids'));
    return {
      values: { ...mutual, activation_ids: mutual.activation_ids.filter((id) => named.has(id)) },
      findings: notDemanded(mutual, ['enforced']),
    };
  },
);

/** A subscription's certificates and activations are Fastly's own. */
export async function list(context: ReadContext): Promise<Listing['items']> {
  const all = async <T extends { id: string }>(of: api.Collection<T>): Promise<T[]> => [
    ...(await api.listOf(of, context)).values(),
  ];
  const [subscriptions, activations, certificates, { platform }, keys, mutual] = await Promise.all([
    all(api.SUBSCRIPTIONS),
    all(api.ACTIVATIONS),
    all(api.CERTIFICATES),
    platformCertificates(context),
    all(api.PRIVATE_KEYS),
    all(api.MUTUAL_AUTHENTICATIONS),
  ]);
  const issued = new Set(subscriptions.flatMap((one) => one.certificates.map(({ id }) => id)));
  const item = (kind: string, id: string, name?: string | null): Listing['items'][number] => ({
    id,
    kind,
    name: name || id,
    serving: 'not-applicable',
  });
  return [
    ...subscriptions.map(({ id, common_name }) => item('tls-subscription', id, common_name)),
    ...activations.flatMap(({ id, domain, certificate_id }) =>
      issued.has(certificate_id) ? [] : item('tls-activation', id, domain),
    ),
    ...certificates.flatMap(({ id, name }) => (issued.has(id) ? [] : item('tls-certificate', id, name))),
    ...platform.map(({ id, domains }) => item('tls-platform-certificate', id, domains[0])),
    ...keys.map(({ id, name }) => item('tls-private-key', id, name)),
    ...mutual.map(({ id, name }) => item('tls-mutual-authentication', id, name)),
  ].filter(({ id }) => !inState(context.fleet).ids.has(id));
}

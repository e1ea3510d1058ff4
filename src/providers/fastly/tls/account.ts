// Which certificate an account serves for each domain, whether or not a state has it.

import { groupBy } from '../../../core/collections.ts';
import { DAY } from '../../../core/time/clock.ts';
import { Refusal } from '../../../http/refusal.ts';
import { type Certificate, Certificates } from '../../kit/findings/certificate-expiry.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import * as api from './api.ts';

const SHORTEST_LIFE_MS = 30 * DAY;
/** It leaves two days to act before the critical warning. */
const LAST_START_MS = 5 * DAY;

export interface AccountTls {
  certificates: Certificates;
  /** By domain. */
  activations: ReadonlyMap<string, api.Activation[]>;
  /** The domains that have TLS, wildcards included. */
  secured: ReadonlySet<string>;
  /** Those of them whose certificate is listed with no expiry, or not at all. */
  undated: ReadonlySet<string>;
  /** Those that have it through Platform TLS, or why Fastly does not say. */
  onPlatform: ReadonlySet<string> | Refusal;
  /** The same by the ids of their certificates. */
  subscriptions: ReadonlyMap<string, api.Subscription>;
  uploaded: ReadonlyMap<string, api.UploadedCertificate>;
  /** By the ids of their activations. */
  mutual: ReadonlyMap<string, api.MutualAuthentication>;
}

export function accountTls(context: ReadContext): Promise<AccountTls> {
  return context.once('account', async () => {
    const activations = [...(await api.listOf(api.ACTIVATIONS, context)).values()];
    // An account that uses none of these is spared their lists.
    const isUsed = activations.length > 0 || context.fleet.length > 0;
    const ifUsed = async <T extends { id: string }>(of: api.Collection<T>): Promise<Map<string, T>> =>
      isUsed ? api.listOf(of, context) : new Map();
    const [{ platform, refusal }, subscribed, uploaded, mutual] = await Promise.all([
      platformCertificates(context),
      ifUsed(api.SUBSCRIPTIONS),
      ifUsed(api.CERTIFICATES),
      ifUsed(api.MUTUAL_AUTHENTICATIONS),
    ]);
    const subscriptions = indexBy(subscribed, ({ certificates }) => certificates.map(({ id }) => id));
    const ownerOf = ({ certificate_id: id }: api.Activation): string => subscriptions.get(id)?.id ?? id;
    const activated = [...groupBy(activations, ownerOf)].flatMap(([id, own]): Certificate | [] => {
      const [subscription, certificate] = [subscribed.get(id), uploaded.get(id)];
      const terms = subscription
        ? termsOfSubscription(subscription, uploaded)
        : certificate && termsOfUpload(certificate);
      return terms ? { ...terms, id, hostnames: own.map(({ domain }) => domain) } : [];
    });
    const all = [
      ...activated,
      ...platform.map((one) => ({ ...termsOfUpload(one), id: one.id, hostnames: one.domains })),
    ];
    const dated = new Set(all.flatMap(({ hostnames }) => hostnames));
    const undated = activations.map(({ domain }) => domain).filter((domain) => !dated.has(domain));
    return {
      certificates: new Certificates(all),
      activations: groupBy(activations, ({ domain }) => domain),
      secured: new Set([...dated, ...undated]),
      undated: new Set(undated),
      onPlatform: refusal ?? new Set(platform.flatMap(({ domains }) => domains)),
      subscriptions,
      uploaded,
      mutual: indexBy(mutual, ({ activation_ids }) => activation_ids),
    };
  });
}

/** Few accounts have Platform TLS, and the others may be refused its list. */
export async function platformCertificates(
  context: ReadContext,
): Promise<{ platform: api.PlatformCertificate[]; refusal?: Refusal }> {
  try {
    return { platform: [...(await api.listOf(api.PLATFORM_CERTIFICATES, context)).values()] };
  } catch (error) {
    if (error instanceof Refusal && [403, 404].includes(error.status)) return { platform: [], refusal: error };
    throw error;
  }
}

type Terms = Omit<Certificate, 'id' | 'hostnames'>;

function termsOfUpload({ not_after }: { not_after: string }): Terms {
  return {
    expiresAt: Date.parse(not_after),
    advice: 'Fastly does not renew an uploaded certificate: upload a new one.',
  };
}

function termsOfSubscription(subscription: api.Subscription, uploaded: AccountTls['uploaded']): Terms | undefined {
  const [newest] = subscription.certificates
    .map((one) => uploaded.get(one.id) ?? one)
    .map(({ not_before, not_after }) => ({ from: Date.parse(not_before ?? ''), to: Date.parse(not_after ?? '') }))
    .filter(({ to }) => !Number.isNaN(to))
    .sort((a, b) => b.to - a.to);
  if (!newest) return undefined;
  return {
    expiresAt: newest.to,
    overdueMs: overdueWith(subscription, newest.to - newest.from || SHORTEST_LIFE_MS),
    advice: 'Fastly has not been able to renew it. Check the DNS and CAA records that its subscription asks for.',
  };
}

/**
 * Fastly renews Let's Encrypt's with a third of the life left, so at a quarter it is late.
 * When it starts on Certainly's is not known, so until it has, only the last days count.
 */
function overdueWith(
  { state, hasWarnings, certificate_authority }: api.Subscription,
  lifeMs: number,
): number | undefined {
  if (state === 'failed' || hasWarnings) return undefined;
  return certificate_authority === 'certainly' && state === 'issued' ? LAST_START_MS : lifeMs / 4;
}

function indexBy<T>(all: ReadonlyMap<string, T>, keysOf: (item: T) => string[]): Map<string, T> {
  return new Map([...all.values()].flatMap((item) => keysOf(item).map((key) => [key, item] as const)));
}

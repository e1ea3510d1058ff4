// What is wrong with the TLS of a service's domains, where no resource in state tells of it.

import { z } from 'zod';
import { oncePerObject, unique } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { Failure } from '../../../core/failure.ts';
import { firstAndOthers } from '../../../core/text/words.ts';
import { Refusal } from '../../../http/refusal.ts';
import type { ServiceCheck } from '../../kit/family.ts';
import { CERTIFICATE_EXPIRING, namesCovering } from '../../kit/findings/certificate-expiry.ts';
import { lostCertificates } from '../../kit/findings/lost-certificates.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { readRecently } from '../../kit/read/recently.ts';
import type { ManagedService } from '../../provider.ts';
import { type AccountTls, accountTls } from './account.ts';
import { NOT_DEMANDED, notDemanded } from './findings.ts';
import { inState } from './in-state.ts';

const WITHOUT_TLS = 'fastly/domain-without-tls';

/** Fastly has certificates of its own for these. */
const SHARED_DOMAIN = /\.(fastly\.net|fastlylb\.net|edgecompute\.app)$/;

export const TLS_CHECK: ServiceCheck = {
  what: 'the certificates of its domains',
  rules: [CERTIFICATE_EXPIRING, WITHOUT_TLS, NOT_DEMANDED],
  async findings(service, report, context): Promise<Finding[]> {
    const domains = ownDomains(report);
    if (domains.length === 0 || report.serving === 'no') return [];
    const account = await readRecently('account', () => accountTls(context), context);
    await requirePlatformList(service, domains, account, context);
    const { ids, certificates } = inState(context.fleet);
    const names = domains.flatMap((domain) => namesCovering(domain).find((name) => account.secured.has(name)) ?? []);
    const undated = names.find((name) => account.undated.has(name));
    const mutual = names
      .flatMap((name) => account.activations.get(name) ?? [])
      .flatMap(({ id }) => account.mutual.get(id) ?? []);
    const findings = [
      ...account.certificates.expiriesFor(domains, (id) => certificates.has(id), context.clock.now()),
      ...(await withoutTls(service, domains, account, context)),
      ...unique(mutual).flatMap((one) => (ids.has(one.id) ? [] : notDemanded(one, ['mutual_authentication', one.id]))),
    ];
    // What is known to be wrong comes before what is not known.
    if (undated && findings.every(({ severity }) => severity === 'info'))
      throw new Failure(`Fastly does not list when the certificate for ${undated} expires.`);
    return findings;
  },
};

function ownDomains({ hostnames }: ServiceReport): string[] {
  return unique(hostnames.map((name) => name.toLowerCase()))
    .filter((name) => !SHARED_DOMAIN.test(name))
    .sort();
}

const PlatformUse = z.object({ isUsed: z.boolean() });

/** A refused list of Platform TLS is a fault for a service that has used it, also before a restart. */
async function requirePlatformList(
  { id }: ManagedService,
  domains: readonly string[],
  { onPlatform }: AccountTls,
  { cache }: ReadContext,
): Promise<void> {
  const stored = cache.stored(id, 'use of Platform TLS', PlatformUse);
  const last = cache.slot<boolean>(`last use of Platform TLS by ${id}`);
  const wasUsed = last.get() ?? (await stored.get())?.isUsed ?? false;
  const isRefused = onPlatform instanceof Refusal;
  const isUsed = isRefused ? wasUsed : domains.flatMap(namesCovering).some((name) => onPlatform.has(name));
  if (isUsed !== wasUsed) await stored.set({ isUsed });
  last.set(isUsed);
  if (isRefused && isUsed) throw onPlatform;
}

/** A service's wildcard domain may be served through a certificate for each name under it. */
const wildcardsOver = oncePerObject(
  ({ secured }: AccountTls) => new Set([...secured].flatMap((name) => namesCovering(name))),
);

/** A domain that never had TLS is told only where others in the account have it. */
async function withoutTls(
  service: ManagedService,
  domains: readonly string[],
  account: AccountTls,
  context: ReadContext,
): Promise<Finding[]> {
  const isSecured = (domain: string): boolean =>
    wildcardsOver(account).has(domain) || namesCovering(domain).some((name) => account.secured.has(name));
  // It is an outage, so it is told even where a resource in state shows the deletion too.
  const { findings, neverSecured } = await lostCertificates(
    service,
    { rule: WITHOUT_TLS, severity: 'critical', all: domains, isSecured },
    context,
  );
  if (neverSecured.length === 0 || account.secured.size === 0) return findings;
  const names = firstAndOthers(neverSecured, 'domain');
  const message = `This account has activated no certificate for ${names}. HTTPS works only if another account, or a shared certificate, has one.`;
  return [
    ...findings,
    { rule: WITHOUT_TLS, severity: 'info', path: ['tls'], title: `No certificate for ${names}`, message },
  ];
}

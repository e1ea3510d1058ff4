// The expiry of the certificates that a profile's domains are served with, from its secrets.

import { groupBy } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { quoted } from '../../../core/text/words.ts';
import { textAt } from '../../../core/value/value.ts';
import { CERTIFICATE_EXPIRING, type Certificate, expiryFindings } from '../../kit/findings/certificate-expiry.ts';
import { titleOf } from '../ids.ts';
import { gapAmong, hostName, type Live, type LivePart } from '../read/live.ts';
import { servedHosts } from './index.ts';

type Checked = Pick<ResourceReport, 'findings' | 'notCompared'>;

/** Each profile has a secret of its own for a certificate, so only the subject shows that profiles share one. */
type Served = Certificate & { subject?: string };

/** While something that it rests on cannot be read, those that are `known` stay. The report says what was not read. */
export function expiringCertificates(live: Live, known: readonly Finding[], now: number): Checked {
  if (gapAmong(live, 'secret', 'custom-domain', 'endpoint', 'route', 'origin-group', 'origin'))
    return { findings: known.filter(({ rule }) => rule === CERTIFICATE_EXPIRING), notCompared: [] };
  const served = new Set(servedHosts(live).map(({ key }) => key));
  const domains = live.parts.ofKind('custom-domain').filter(({ id }) => served.has(id.key));
  const managed = groupBy(
    live.parts.ofKind('secret').filter(({ fields }) => isManaged(textAt(fields, 'secret_type'))),
    ({ certificate }) => certificate?.subject ?? '',
  );
  const certificates = domains.flatMap((domain) => certificateOf(domain, managed, live) ?? []);
  const findings = [...groupBy(certificates, ({ id }) => id).values()].flatMap((same) => {
    const hostnames = same.flatMap((one) => one.hostnames);
    return same[0] ? expiryFindings(same[0], hostnames, now, same[0].subject) : [];
  });
  const undated = domains
    .flatMap(({ certificate }) => live.parts.get(certificate?.secret) ?? [])
    .find(({ certificate }) => certificate?.expiresAt === undefined);
  if (!undated) return { findings, notCompared: [] };
  const reason = `Not checked: when the certificate of ${titleOf(undated.id)} expires. Azure gives no date.`;
  return { findings, notCompared: [{ path: [], rules: [CERTIFICATE_EXPIRING], reason }] };
}

function certificateOf(domain: LivePart, managed: Map<string, LivePart[]>, live: Live): Served | undefined {
  const host = hostName(domain.id, live);
  const named = live.parts.get(domain.certificate?.secret);
  const isRenewed = isManaged(textAt(domain.fields, 'tls', 'certificate_type'));
  // A renewal may leave the earlier secret in the list.
  const secrets = [named, ...((isRenewed && managed.get(host)) || [])];
  const expiresAt = Math.max(...secrets.map((secret) => secret?.certificate?.expiresAt ?? 0));
  if (expiresAt === 0) return undefined;
  // Azure renews its own in the last 45 days and counts under 30 as a fault, so the first warning is never early.
  const advice = isRenewed
    ? "Azure has not renewed it. Check that the domain's CNAME record points at Front Door, or validate the domain again."
    : `Renew it in Key Vault, and check that secret ${quoted(named?.id.name ?? '')} follows its latest version.`;
  const subject = named?.certificate?.subject || undefined;
  return {
    subject,
    id: isRenewed ? host : (named?.id.name.toLowerCase() ?? host),
    hostnames: [host],
    expiresAt,
    advice,
  };
}

function isManaged(type = ''): boolean {
  return type.endsWith('ManagedCertificate');
}

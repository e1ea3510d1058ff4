// When a certificate's expiry is worth telling, on every CDN. Each says only which certificates it has deployed.

import { groupBy } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { firstAndOthers, utcMinute } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';

export const CERTIFICATE_EXPIRING = 'certificate-expiring';

const WARNING_MS = 21 * DAY;
const CRITICAL_MS = 3 * DAY;
/** Nobody lives this long with an expired certificate on a hostname that has visitors. */
const ABANDONED_MS = 14 * DAY;

export interface Certificate {
  /** It stays the same through a renewal. */
  id: string;
  /** Those that it is deployed for, in lower case, wildcards included. */
  hostnames: readonly string[];
  expiresAt: number;
  /** For one that the CDN renews by itself, late in its life: with less left than this, the renewal is overdue. */
  overdueMs?: number;
  /** What to do, as a sentence. */
  advice: string;
}

/** The names under which a certificate is valid for a hostname, the closest first. A wildcard spans one label. */
export function namesCovering(hostname: string): string[] {
  return [hostname, hostname.replace(/^[^.]+/, '*')];
}

/** An account's deployed certificates. A client is given the closest match, and of equals the one that lasts. */
export class Certificates {
  readonly #byName = new Map<string, Certificate>();
  readonly #byId: Map<string, Certificate>;

  constructor(all: readonly Certificate[]) {
    this.#byId = new Map(all.map((one) => [one.id, one]));
    for (const certificate of all.toSorted((a, b) => a.expiresAt - b.expiresAt))
      for (const name of certificate.hostnames) this.#byName.set(name, certificate);
  }

  servedFor(hostname: string): Certificate | undefined {
    return namesCovering(hostname.toLowerCase()).flatMap((name) => this.#byName.get(name) ?? [])[0];
  }

  /** About one certificate. There is nothing to tell if it is not deployed, or others have replaced it. */
  expiryOf(id: string, now: number): Finding[] {
    const certificate = this.#byId.get(id);
    const hostnames = certificate?.hostnames.filter((name) => this.servedFor(name) === certificate) ?? [];
    return certificate && hostnames.length > 0 ? expiryFindings(certificate, hostnames, now) : [];
  }

  /** About those that serve a service's hostnames. One that `isInState` tells of itself. */
  expiriesFor(hostnames: readonly string[], isInState: (id: string) => boolean, now: number): Finding[] {
    return [...groupBy(hostnames, (name) => this.servedFor(name)?.id ?? '')].flatMap(([id, served]) => {
      const certificate = this.#byId.get(id);
      return certificate && !isInState(id) ? expiryFindings(certificate, served, now, id) : [];
    });
  }
}

/**
 * `hostnames` are those that rest on it. It is one finding from the first warning until the renewal.
 * `sharedAs` is what every service that reports this certificate calls it.
 */
export function expiryFindings(
  certificate: Certificate,
  hostnames: readonly string[],
  now: number,
  sharedAs?: string,
): Finding[] {
  const { id, expiresAt, overdueMs = WARNING_MS, advice } = certificate;
  const left = expiresAt - now;
  if (left > Math.min(overdueMs, WARNING_MS)) return [];
  const [names, when] = [firstAndOthers(hostnames.toSorted(), 'hostname'), utcMinute(expiresAt)];
  const about = {
    rule: CERTIFICATE_EXPIRING,
    path: ['certificate', id],
    commonCause: sharedAs && `certificate ${sharedAs}`,
  };
  const titled = (verb: string): string => `The certificate for ${names} ${verb} on ${when.slice(0, 10)}`;
  if (left > 0) {
    const message = `From ${when}, browsers will refuse to connect to ${names}. ${advice}`;
    const severity = left > CRITICAL_MS ? 'high' : 'critical';
    return [{ ...about, severity, title: titled('expires'), message, isStillServing: true, hasDeadline: true }];
  }
  const message = `Since ${when}, browsers refuse to connect to ${names} here. ${advice}`;
  const expired = { ...about, title: titled('expired'), message };
  return [
    -left > ABANDONED_MS
      ? { ...expired, severity: 'high', mayBeChoice: true }
      : { ...expired, severity: 'critical', hasDeadline: true },
  ];
}

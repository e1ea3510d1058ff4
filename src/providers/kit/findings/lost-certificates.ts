// A hostname that had a certificate has lost it. One that never had any may be meant so.

import { z } from 'zod';
import { isSameList } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import type { ManagedService } from '../../provider.ts';
import type { ReadContext } from '../read/reader.ts';

const Secured = z.object({ domains: z.array(z.string()) });

export interface Hostnames {
  /** The finding's. */
  rule: string;
  severity: Finding['severity'];
  /** The service's, in order. */
  all: readonly string[];
  isSecured(hostname: string): boolean;
}

/** Which have had a certificate is kept across restarts, and written only when it changes. */
export async function lostCertificates(
  { id, knownFindings }: ManagedService,
  { rule, severity, all, isSecured }: Hostnames,
  { cache, label }: ReadContext,
): Promise<{ findings: Finding[]; neverSecured: string[] }> {
  const [stored, last] = [cache.stored(id, 'domains with TLS', Secured), cache.slot<string[]>(`secured of ${id}`)];
  const before = last.get() ?? (await stored.get())?.domains ?? [];
  const open = knownFindings.flatMap((known) => (known.rule === rule && known.path[1]) || []);
  const had = new Set([...before, ...open, ...all.filter(isSecured)]);
  const ever = all.filter((name) => had.has(name));
  if (!isSameList(before, ever)) await stored.set({ domains: ever });
  last.set(ever);
  const findings = ever
    .filter((name) => !isSecured(name))
    .map(
      (name): Finding => ({
        rule,
        severity,
        path: ['tls', name],
        title: `${name} has lost its certificate`,
        message: `${label} had a certificate for ${name}, and serves none now, so browsers refuse to connect to it here. Give it one, or accept this if it is meant.`,
        acceptable: true,
      }),
    );
  return { findings, neverSecured: all.filter((name) => !had.has(name)) };
}

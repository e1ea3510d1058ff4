// What secrets and domains say of their certificates. No state decides it, so it is in no table.

import type { ArmObject } from '../api/schemas.ts';
import { dig } from '../fields/places.ts';
import { type ArmId, parseId } from '../ids.ts';

export interface CertificateFacts {
  /** Of a secret. */
  expiresAt?: number;
  subject?: string;
  /** Of a domain: the secret that it is served with. Azure may not name a managed certificate's. */
  secret?: ArmId;
}

export function certificateFactsOf({ kind }: ArmId, { properties }: ArmObject): CertificateFacts | undefined {
  const at = (...path: string[]): string => {
    const value = dig(properties, path);
    return typeof value === 'string' ? value : '';
  };
  if (kind === 'custom-domain') return { secret: parseId(at('tlsSettings', 'secret', 'id')) };
  if (kind !== 'secret') return undefined;
  // Azure writes the year 1 for a date that it does not have.
  const expiresAt = Date.parse(at('parameters', 'expirationDate'));
  return { expiresAt: expiresAt > 0 ? expiresAt : undefined, subject: at('parameters', 'subject').toLowerCase() };
}

import { bool, type FieldTable, inSomeReleases, int, set, text } from '../../../core/value/fields.ts';

const HIGH = { severity: 'high' } as const;
const DOMAIN = { ...HIGH, canonical: (name: string): string => name.toLowerCase() };
/** It follows from the certificate or key that was uploaded. */
const DERIVED = { computed: 'always' } as const;
const name = text({ severity: 'low', computed: 'when-unset' });
/** The API gives milliseconds, and state does not. */
const instant = text({ ...DERIVED, canonical: (time) => time.replace(/\.\d+Z$/, 'Z') });

export const SUBSCRIPTION: FieldTable = {
  domains: set(DOMAIN),
  common_name: text({ ...DOMAIN, severity: 'medium', computed: 'when-unset' }),
  certificate_authority: text(),
  configuration_id: text({ ...HIGH, computed: 'when-unset' }),
  certificate_id: inSomeReleases(text({ ...DERIVED, uncompared: true })),
  state: text({ ...DERIVED, uncompared: true }),
};

export const VALIDATION: FieldTable = { subscription_id: text() };

export const ACTIVATION: FieldTable = {
  domain: text(DOMAIN),
  certificate_id: text(HIGH),
  configuration_id: text({ ...HIGH, computed: 'when-unset' }),
  mutual_authentication_id: inSomeReleases(text({ ...HIGH, computed: 'when-unset' })),
};

export const CERTIFICATE: FieldTable = {
  name,
  domains: set({ ...DOMAIN, ...DERIVED }),
  issued_to: text(DERIVED),
  issuer: text(DERIVED),
  serial_number: text(DERIVED),
  signature_algorithm: text(DERIVED),
};

export const PLATFORM_CERTIFICATE: FieldTable = {
  configuration_id: text(HIGH),
  domains: set({ ...DOMAIN, ...DERIVED }),
  not_before: instant,
  not_after: instant,
};

export const PRIVATE_KEY: FieldTable = {
  name,
  key_type: text(DERIVED),
  key_length: int(DERIVED),
  public_key_sha1: text(DERIVED),
};

export const MUTUAL_AUTHENTICATION: FieldTable = {
  name,
  enforced: bool({ ...HIGH, computed: 'when-unset' }),
  activation_ids: inSomeReleases(set(HIGH)),
};

import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import { type KindTable, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import { TLS_WEAKENED } from '../hazards/safeguards.ts';
import * as tables from './fields.ts';
import { CERTIFICATE_REMOVED } from './hazards.ts';
import { domainsOf } from './in-state.ts';
import * as plain from './read.ts';

const pulumi = (name: string): string[] => [pulumiToken('fastly:index', name)];
const serves: ResourceKind['serves'] = (resource: Resource) => ({ hostnames: domainsOf(resource) });

const TIMES = { attributes: ['created_at', 'updated_at'], reason: 'It says when Fastly last wrote the object.' };
const ADVICE = { attributes: ['replace'], reason: "It is Fastly's advice to rotate, which comes with time." };
const RENEWED = 'It moves as Fastly issues and renews the certificate. What goes wrong there is a finding.';
const BODY = {
  attributes: ['certificate_body', 'intermediates_blob'],
  reason: 'Fastly never gives it back. What Fastly has read from it is compared.',
};
const ONLY_UNUSED = { harmless: 'Fastly refuses to delete one that is in use.' };

export const TLS_KINDS: KindTable = {
  'tls-subscription': {
    noun: 'TLS subscription',
    types: { fastly_tls_subscription: pulumi('TlsSubscription') },
    fields: tables.SUBSCRIPTION,
    plain: plain.SUBSCRIPTION,
    isFirst: true,
    serves,
    notLive: [
      TIMES,
      { attributes: ['state', 'certificate_id', 'managed_dns_challenge*', 'managed_http_challenges'], reason: RENEWED },
      { attributes: ['force_destroy', 'force_update'], reason: 'It lets the provider change one that is in use.' },
    ],
    deletion: { rules: [CERTIFICATE_REMOVED] },
  },
  'tls-validation': {
    noun: 'validation of a TLS subscription',
    types: { fastly_tls_subscription_validation: pulumi('TlsSubscriptionValidation') },
    fields: tables.VALIDATION,
    plain: plain.VALIDATION,
    notLive: [{ attributes: ['certificate_id'], reason: RENEWED }],
    deletion: { harmless: 'It only waits for a certificate, and destroying it sends Fastly nothing.' },
  },
  'tls-certificate': {
    noun: 'TLS certificate',
    types: { fastly_tls_certificate: pulumi('TlsCertificate') },
    fields: tables.CERTIFICATE,
    plain: plain.CERTIFICATE,
    isFirst: true,
    serves,
    notLive: [TIMES, ADVICE, { ...BODY, attributes: ['certificate_body'] }],
    deletion: ONLY_UNUSED,
  },
  'tls-activation': {
    noun: 'TLS activation',
    types: { fastly_tls_activation: pulumi('TlsActivation') },
    fields: tables.ACTIVATION,
    plain: plain.ACTIVATION,
    service: ({ fields }) => textAt(fields, 'certificate_id'),
    serves,
    reliesOn: ({ fields }) => [textAt(fields, 'mutual_authentication_id') || []].flat(),
    notLive: [{ ...TIMES, attributes: ['created_at'] }],
    deletion: { rules: [CERTIFICATE_REMOVED] },
  },
  'tls-platform-certificate': {
    noun: 'Platform TLS certificate',
    types: { fastly_tls_platform_certificate: pulumi('TlsPlatformCertificate') },
    fields: tables.PLATFORM_CERTIFICATE,
    plain: plain.PLATFORM_CERTIFICATE,
    serves,
    notLive: [TIMES, ADVICE, BODY, { attributes: ['allow_untrusted_root'], reason: 'It applies to the upload alone.' }],
    deletion: { rules: [CERTIFICATE_REMOVED] },
  },
  'tls-private-key': {
    noun: 'TLS private key',
    types: { fastly_tls_private_key: pulumi('TlsPrivateKey') },
    fields: tables.PRIVATE_KEY,
    plain: plain.PRIVATE_KEY,
    notLive: [{ ...TIMES, attributes: ['created_at'] }, ADVICE, { ...BODY, attributes: ['key_pem'] }],
    deletion: ONLY_UNUSED,
  },
  'tls-mutual-authentication': {
    noun: 'mutual authentication',
    types: { fastly_tls_mutual_authentication: pulumi('TlsMutualAuthentication') },
    fields: tables.MUTUAL_AUTHENTICATION,
    plain: plain.MUTUAL_AUTHENTICATION,
    appliesTo: ({ fields }) => ({ kind: 'tls-activation', ids: keysAt(fields, 'activation_ids') }),
    notLive: [
      TIMES,
      { attributes: ['cert_bundle'], reason: 'Fastly never gives it back, so a change to it cannot be seen.' },
      { attributes: ['include'], reason: 'It tells the provider what to read.' },
      {
        attributes: ['tls_activations'],
        reason: "It lags behind an apply. `activation_ids`, and each activation's own setting, are compared.",
      },
    ],
    deletion: { rules: [TLS_WEAKENED] },
  },
};

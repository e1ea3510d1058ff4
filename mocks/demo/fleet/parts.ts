import type { ObjectDeclaration, ServiceDeclaration, VersionDeclaration } from '../../fastly/console/declarations.ts';
import { idFrom } from '../../fastly/store.ts';

/** A name and an id derived from it, so that links into the demo stay the same from run to run. */
export function named(name: string): { id: string; name: string } {
  return { id: idFrom(`demo service ${name}`), name };
}

export function origin(name: string, address: string): ObjectDeclaration<'backend'> {
  return {
    name,
    address,
    port: 443,
    use_ssl: true,
    ssl_cert_hostname: address,
    ssl_sni_hostname: address,
    min_tls_version: '1.2',
  };
}

export function healthcheck(host: string): ObjectDeclaration<'healthcheck'> {
  return { name: 'origin health', host, path: '/healthz', check_interval: 15_000 };
}

export function datadog(service: string): ObjectDeclaration<'logging/datadog'> {
  return { name: 'datadog', token: `FAKE-DATADOG-TOKEN-${service}`, region: 'EU' };
}

export function archive(service: string): ObjectDeclaration<'logging/s3'> {
  return {
    name: 'archive',
    bucket_name: 'example-cdn-logs',
    path: `/${service}/`,
    access_key: 'FAKE-S3-ACCESS-KEY',
    secret_key: 'FAKE-S3-SECRET-KEY',
  };
}

/** What every website of the fleet has. */
export const WEBSITE = {
  request_settings: [{ name: 'force TLS', force_ssl: true, xff: 'append' }],
  gzip: [{ name: 'text', extensions: 'css js html json svg', content_types: 'text/html text/css application/json' }],
  header: [
    { name: 'HSTS', type: 'response', action: 'set', dst: 'http.Strict-Transport-Security', src: '"max-age=31536000"' },
    { name: 'hide origin software', type: 'cache', action: 'delete', dst: 'http.Server' },
  ],
} satisfies VersionDeclaration;

export function website(name: string): ServiceDeclaration & { id: string } {
  return {
    ...named(name),
    ...WEBSITE,
    domain: [{ name: `${name}.example.com` }],
    backend: [origin('origin', `origin.${name}.example.com`)],
  };
}

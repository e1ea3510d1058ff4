// The variables mean what they mean to Terraform, so that one environment serves both.
import { unescape as percentDecoded } from 'node:querystring';
import { ProxyFailure } from '../../core/connection-fault.ts';
import { isDirect } from './no-proxy.ts';

type Environment = Readonly<Record<string, string | undefined>>;

export interface OutboundProxy {
  /** Without its credentials. */
  url: URL;
  /** Follows "The proxy" in a message. */
  name: string;
  authorization?: string;
}

/** Where the SDKs are told that this machine's metadata service is. */
const METADATA_VARIABLES = [
  'AZURE_POD_IDENTITY_AUTHORITY_HOST',
  'GCE_METADATA_HOST',
  'GCE_METADATA_IP',
  'IDENTITY_ENDPOINT',
  'IMDS_ENDPOINT',
  'MSI_ENDPOINT',
];

/** Undefined when `target` is reached directly. */
export function proxyFor(target: URL, environment: Environment = process.env): OutboundProxy | undefined {
  const variable = inEitherCase(target.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY', environment);
  const text = environment[variable]?.trim();
  if (!text) return undefined;
  const metadataHosts = METADATA_VARIABLES.flatMap((name) => urlIn(environment[name] ?? '')?.host ?? []);
  const noProxy = environment[inEitherCase('NO_PROXY', environment)]?.split(',') ?? [];
  return isDirect(target, [...noProxy, ...metadataHosts]) ? undefined : parseProxy(text, variable);
}

function inEitherCase(name: string, environment: Environment): string {
  return environment[name] ? name : name.toLowerCase();
}

function parseProxy(text: string, variable: string): OutboundProxy {
  const url = urlIn(text);
  // With a bare / or # in the password, the user's name would be taken for the host, and shown.
  if (!url || (url.pathname + url.search + url.hash).includes('@')) {
    throw new ProxyFailure(
      `in ${variable} is not a URL. Write http://HOST:PORT, or http://USER:PASSWORD@HOST:PORT with the password percent-encoded.`,
    );
  }
  if (!['http:', 'https:'].includes(url.protocol)) {
    const kind = url.protocol.startsWith('socks') ? 'is a SOCKS proxy' : 'has an unknown scheme';
    throw new ProxyFailure(`in ${variable} ${kind}. Driftline needs an http:// or https:// one.`);
  }
  const credentials = `${percentDecoded(url.username)}:${percentDecoded(url.password)}`;
  return {
    url: new URL(url.origin),
    name: `${url.host} (${variable})`,
    authorization: credentials === ':' ? undefined : `Basic ${Buffer.from(credentials).toString('base64')}`,
  };
}

/** The scheme may be left out. */
function urlIn(text: string): URL | undefined {
  const whole = /^[a-z\d]+:\/\//i.test(text) ? text : `http://${text}`;
  return URL.canParse(whole) ? new URL(whole) : undefined;
}

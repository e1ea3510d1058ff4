import type { Element, Rule } from '../model.ts';
import {
  behavior,
  caching,
  cpCode,
  criterion,
  defaultRule,
  extensionIs,
  include,
  origin,
  pathIs,
  responseHeader,
  rule,
  variable,
} from './builders.ts';

export const ADVANCED_UUID = '3d0b8c52-7f14-4a69-b2e7-58c1a94f06de';

/** Every value in the site's tree that must not be shown. */
export const SITE_SECRETS = {
  tokenKey: 'fa4efa4efa4efa4e0123456789abcdef',
  originAuthorization: 'Bearer FAKE-ORIGIN-TOKEN',
  variable: 'FAKE-SESSION-SALT',
} as const;

export interface SiteOptions {
  readonly origin?: string;
  readonly cpCode?: string | number;
  /** The id of an include, which gets a last rule of its own. */
  readonly include?: string;
  /** Gives the origin its own certificate checks, which earns a warning at every activation. */
  readonly withWarning?: boolean;
}

/** A video site. Two sibling rules share a name, and several rules repeat a behavior. */
export function siteTree(options: SiteOptions = {}): Rule {
  const host = options.origin ?? 'origin.example.com';
  const xml = '<forward:availability.max-reconnects>2</forward:availability.max-reconnects>';
  return defaultRule({
    variables: [
      variable('PMUSER_TIER', 'free', { description: 'The plan of the viewer' }),
      variable('PMUSER_DEVICE', 'web'),
      variable('PMUSER_SESSION_SALT', SITE_SECRETS.variable, { hidden: true, sensitive: true }),
    ],
    behaviors: [
      origin(
        host,
        options.withWarning ? { verificationMode: 'CUSTOM', customValidCnValues: ['{{Origin Hostname}}'] } : {},
      ),
      cpCode(options.cpCode ?? 100_200),
      noStore(),
      behavior('allowPost', { enabled: true, allowWithoutContentLength: false }),
      behavior('advanced', { description: 'Reconnect to the origin twice', xml }, { uuid: ADVANCED_UUID }),
    ],
    children: [
      performance(),
      staticContent(),
      streaming(),
      api(host),
      security(),
      redirect('/live-tv', '/watch/live'),
      redirect('/catch-up', '/watch/recent'),
      ...(options.include ? [rule('Shared settings', { behaviors: [include(options.include)] })] : []),
    ],
  });
}

function noStore(): Element {
  return behavior('caching', { behavior: 'NO_STORE' });
}

function performance(): Rule {
  return rule('Performance', {
    behaviors: [
      behavior('http2', { enabled: '' }),
      behavior('http3', { enable: true }),
      behavior('prefetch', { enabled: true }),
    ],
    children: [
      rule('Compress text', {
        criteria: [
          criterion('contentType', {
            matchOperator: 'IS_ONE_OF',
            matchWildcard: true,
            values: ['text/*', 'application/json*'],
          }),
        ],
        behaviors: [behavior('gzipResponse', { behavior: 'ALWAYS' })],
      }),
    ],
  });
}

function staticContent(): Rule {
  return rule('Static content', {
    comments: 'File names carry a hash, so long lifetimes are safe.',
    behaviors: [behavior('tieredDistribution', { enabled: true })],
    children: [
      rule('Scripts and styles', {
        criteria: [extensionIs('js', 'css')],
        behaviors: [caching('30d'), behavior('prefreshCache', { enabled: true, prefreshval: 90 })],
      }),
      rule('Images', {
        criteria: [extensionIs('avif', 'jpg', 'png', 'webp')],
        behaviors: [caching('7d'), behavior('cacheTag', { tag: 'artwork' })],
      }),
    ],
  });
}

function streaming(): Rule {
  const setVariable = (variableName: string, headerName: string): Element =>
    behavior('setVariable', {
      variableName,
      valueSource: 'EXTRACT',
      extractLocation: 'CLIENT_REQUEST_HEADER',
      headerName,
      transform: 'NONE',
    });
  return rule('Streaming', {
    criteria: [pathIs('/vod/*', '/live/*')],
    behaviors: [
      setVariable('PMUSER_TIER', 'X-Plan'),
      setVariable('PMUSER_DEVICE', 'X-Device'),
      responseHeader('Access-Control-Allow-Origin', '*'),
    ],
    children: [
      rule('Manifests', {
        criteria: [extensionIs('m3u8', 'mpd')],
        behaviors: [caching('2s'), behavior('downstreamCache', { behavior: 'MUST_REVALIDATE' })],
      }),
      rule('Segments', {
        criteria: [extensionIs('m4s', 'ts')],
        behaviors: [caching('1d'), behavior('cacheKeyQueryParams', { behavior: 'IGNORE_ALL' })],
      }),
      rule('Subscribers only', {
        criteria: [pathIs('/vod/premium/*')],
        behaviors: [
          behavior('verifyTokenAuthorization', {
            location: 'COOKIE',
            locationId: 'viewer',
            algorithm: 'SHA256',
            key: SITE_SECRETS.tokenKey,
            failureResponse: true,
          }),
        ],
      }),
    ],
  });
}

function api(host: string): Rule {
  return rule('API', {
    criteria: [pathIs('/api/*')],
    behaviors: [
      origin(`api.${host}`),
      noStore(),
      behavior('modifyOutgoingRequestHeader', {
        action: 'ADD',
        standardAddHeaderName: 'OTHER',
        customHeaderName: 'Authorization',
        headerValue: SITE_SECRETS.originAuthorization,
      }),
    ],
  });
}

function security(): Rule {
  return rule('Security', {
    behaviors: [
      behavior('httpStrictTransportSecurity', { enable: true, maxAge: 'ONE_YEAR', includeSubDomains: true }),
      responseHeader('X-Frame-Options', 'DENY'),
      responseHeader('X-Content-Type-Options', 'nosniff'),
      responseHeader('Referrer-Policy', 'same-origin'),
    ],
    children: [
      rule('Block internal paths', {
        criteria: [pathIs('/admin/*', '/metrics')],
        behaviors: [behavior('denyAccess', { enabled: true, reason: 'internal-path' })],
      }),
    ],
  });
}

function redirect(from: string, to: string): Rule {
  return rule('Redirect', {
    criteria: [pathIs(from)],
    behaviors: [
      behavior('redirect', {
        destinationHostname: 'SAME_AS_REQUEST',
        destinationPath: 'OTHER',
        destinationPathOther: to,
        responseCode: 301,
      }),
    ],
  });
}

// Only the choice is tested here: nothing is sent anywhere.
import { expect, test } from 'vitest';
import { proxyFor } from './proxy-settings.ts';

const BOTH = { HTTPS_PROXY: 'http://proxy.test:3128', HTTP_PROXY: 'http://plain.test:3128' };
const chosen = (target: string, environment: Record<string, string>) =>
  proxyFor(new URL(target), environment)?.url.href;

test.each([
  ['https://a.test', BOTH, 'http://proxy.test:3128/'],
  ['http://a.test', BOTH, 'http://plain.test:3128/'],
  ['https://a.test', { HTTP_PROXY: 'plain.test:1', ALL_PROXY: 'all.test:1' }, undefined],
  ['https://a.test', { HTTPS_PROXY: 'upper.test:1', https_proxy: 'lower.test:1' }, 'http://upper.test:1/'],
  ['https://a.test', { HTTPS_PROXY: '', https_proxy: 'user:pass@10.0.0.1:8080' }, 'http://10.0.0.1:8080/'],
  ['https://a.test', { ...BOTH, no_proxy: 'a.test' }, undefined],
  ['https://a.test', { ...BOTH, NO_PROXY: 'b.test', no_proxy: 'a.test' }, 'http://proxy.test:3128/'],
])('%s in %j goes by %s', (target, environment, proxy) => expect(chosen(target, environment)).toBe(proxy));

test.each([
  ['*', ['a.test', '10.0.0.1'], []],
  ['x.test, Corp.Test,,', ['corp.test', 'a.b.corp.test'], ['notcorp.test', 'corp.test.other.test']],
  ['.corp.test', ['a.corp.test'], ['corp.test']],
  ['*.corp.test', ['a.corp.test'], ['corp.test']],
  ['corp.test:443', ['corp.test'], ['corp.test:8443']],
  ['10.0.0.0/8,fc00::/7', ['10.9.8.7', '[fc00::1]'], ['11.0.0.1', 'a.test']],
  ['10.0.0.1:8443,[fc00::1]:443,fc00::2', ['10.0.0.1:8443', '[fc00::1]', '[fc00::2]:1'], ['10.0.0.1']],
  ['bücher.test', ['bücher.test'], []],
  ['0.1,10.0.0.0/99,.,:443', [], ['10.0.0.1', 'a.test']],
  ['', ['localhost', '127.9.9.9', '[::1]'], ['a.test']],
])('NO_PROXY=%s', (NO_PROXY, direct, proxied) => {
  expect([...direct, ...proxied].filter((host) => !chosen(`https://${host}`, { ...BOTH, NO_PROXY }))).toEqual(direct);
});

test.each(['169.254.169.254', '169.254.170.2', '[fd00:ec2::254]', 'metadata.google.internal.', 'identity.test:8081'])(
  'the metadata address %s gets no proxy',
  (host) =>
    expect(chosen(`http://${host}`, { ...BOTH, IDENTITY_ENDPOINT: 'http://identity.test:8081/msi' })).toBeUndefined(),
);

test.each([
  ['http://SECRET:12#SECRET@proxy.test', 'is not a URL'],
  ['http://SECRET:SECRET/x@proxy.test', 'is not a URL'],
  ['socks5://SECRET:SECRET@proxy.test', 'is a SOCKS proxy'],
])('%s is refused without being shown', (HTTPS_PROXY, what) => {
  expect(() => chosen('https://a.test', { HTTPS_PROXY })).toThrow(
    new RegExp(`^The proxy in HTTPS_PROXY ${what}(?!.*SECRET)`),
  );
});

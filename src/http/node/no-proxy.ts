import { BlockList, isIP } from 'node:net';
import { domainToASCII } from 'node:url';

const LOOPBACK = ['localhost', '127.0.0.0/8', '::1'];
/** They give credentials to whoever asks: a proxy would get its own machine's, or see ours. */
const METADATA = ['169.254.0.0/16', 'fd00:ec2::/32', 'fd20:ce::254', 'metadata.google.internal'];

/** Whether `target` is on this machine, is a metadata address, or matches one of the entries of NO_PROXY. */
export function isDirect(target: URL, entries: readonly string[]): boolean {
  const host = withoutBrackets(target.hostname).replace(/\.$/, '');
  const port = portOf(target);
  return [...LOOPBACK, ...METADATA, ...entries].some((entry) => matches(entry.trim().toLowerCase(), host, port));
}

export function portOf({ port, protocol }: URL): string {
  return port || (protocol === 'https:' ? '443' : '80');
}

export function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[(.*)\]$/, '$1');
}

function matches(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isInNetwork(host, network, Number(bits));

  const [, written = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  const name = withoutBrackets(written);
  if (isIP(name) || isIP(host)) return isInNetwork(host, name);

  const [, onlyBelow, domain = ''] = /^(\*?\.)?(.*?)\.?$/s.exec(name) ?? [];
  const ascii = domainToASCII(domain);
  return ascii !== '' && (host.endsWith(`.${ascii}`) || (!onlyBelow && host === ascii));
}

/** Without `bits`, the network is one address. Names are never looked up. */
function isInNetwork(host: string, network: string, bits?: number): boolean {
  const width = isIP(network) === 6 ? 128 : 32;
  if (!isIP(host) || !isIP(network) || (bits ?? 0) > width) return false;
  const list = new BlockList();
  list.addSubnet(network, bits ?? width, familyOf(network));
  return list.check(host, familyOf(host));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

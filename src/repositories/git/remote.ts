import { isLoopback } from '../../core/base-url.ts';

export interface Remote {
  protocol: 'web' | 'ssh' | 'file';
  /** Empty for a file. */
  hostname: string;
  /** With no slash at either end, and no `.git`. */
  path: string;
}

const SHORT_SSH = /^(?:\w[\w.-]*@)?(\w[\w.-]+):(?![:/]{2}|:)([^\s@]+)$/;

/** Undefined for an address that holds credentials, is not encrypted, or would have git run another program. */
export function parseRemote(address: string): Remote | undefined {
  const bare = (path: string): string => path.replace(/^\/+/, '').replace(/(\.git)?\/*$/, '');
  const [, hostname, path] = SHORT_SSH.exec(address) ?? [];
  if (hostname && path) return { protocol: 'ssh', hostname, path: bare(path) };
  if (!/^(https?|ssh|file):\/\/[^\s?#\\]+$/.test(address) || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  const protocol = url.protocol === 'ssh:' ? 'ssh' : url.protocol === 'file:' ? 'file' : 'web';
  if (url.password || (url.username && protocol !== 'ssh')) return undefined;
  if (url.protocol === 'http:' && !isLoopback(url.hostname)) return undefined;
  return { protocol, hostname: url.hostname, path: bare(url.pathname) };
}

/** By the rules of `git check-ref-format --branch`. */
export function isBranchName(name: string): boolean {
  return !/[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|^[-/.]|\/\.|[/.]$|\.lock(\/|$)|^@$/u.test(name);
}

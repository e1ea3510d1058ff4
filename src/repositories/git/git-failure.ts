import { Failure } from '../../core/failure.ts';

const CAUSES: readonly [RegExp, string][] = [
  [
    /resolve proxy|CONNECT tunnel|from proxy|error: 407/i,
    'The outbound proxy did not let git through. Check HTTPS_PROXY.',
  ],
  [
    /Authentication failed|could not read (Username|Password)|error: 40[13]/i,
    'The host refused to let git in. Check that `token` is given, has not expired and may read the repository.',
  ],
  [/Host key verification failed/i, "The host's SSH key is not known, or has changed. Check known_hosts."],
  [
    /Permission denied[ ,]/i,
    'The host refused the SSH key. Check that it may read the repository, with no passphrase.',
  ],
  [/cannot run ssh|ssh: (command )?not found/i, 'The ssh program is not installed.'],
  [/error: 30\d/i, 'The repository has moved, and the token is not sent on. Give its new address.'],
  [/not found|not appear to be a git repo|is this a git repo/i, 'There is no such repository, or it may not be read.'],
  [/dubious ownership/i, 'The repository belongs to another user. Add it to safe.directory in the git configuration.'],
  [/certificate|SSL|TLS/, "The host's certificate is not trusted. Name your authority's in GIT_SSL_CAINFO."],
  [/Could not resolve host/i, "The host's name could not be resolved. Check the address."],
  [/Failed to connect|Connection (refused|reset|timed out)|unreachable/i, 'The host could not be reached.'],
  [/error: (429|5\d\d)/i, 'The host is out of order or busy.'],
  [/No space left|Read-only file system/i, 'The temporary folder is full or read-only. Check TMPDIR.'],
];

/** In Driftline's own words, since git's can quote the other end. */
export function gitFailure(errors: string): Failure {
  const [, cause] = CAUSES.find(([pattern]) => pattern.test(errors)) ?? [];
  return new Failure(cause ?? 'git could not read the repository. Run `git ls-remote` with its address to see why.');
}

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A private certificate authority, whose own certificate is at `path`, and one that it signed for *.corp.test and loopback. */
export function createAuthority(cwd) {
  const request = (name, ...more) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    const args = ['req', '-x509', '-days', '1', ...key, '-subj', `/CN=${name}`, '-out', `${name}.pem`, ...more];
    execFileSync('openssl', args, { cwd, stdio: 'pipe' });
  };
  request('authority');
  const names = 'subjectAltName=DNS:*.corp.test,DNS:localhost,IP:127.0.0.1';
  request(
    'server',
    '-CA',
    'authority.pem',
    '-CAkey',
    'authority.key',
    '-addext',
    names,
    '-addext',
    'basicConstraints=CA:FALSE',
  );
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  return { path: join(cwd, 'authority.pem'), key: read('server.key'), cert: read('server.pem') };
}

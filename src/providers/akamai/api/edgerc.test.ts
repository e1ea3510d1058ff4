import { expect, test } from 'vitest';
import { readEdgerc } from './edgerc.ts';

const LINES = [
  'host = akab-1.luna.akamaiapis.net',
  'client_token = akab-ct',
  'client_secret = SECRET+/=',
  'access_token = akab-at',
];
const CLEAN = ['[default]', ...LINES].join('\n');

test.each(
  Object.entries({
    'CRLF and blank lines': `\r\n${CLEAN.replaceAll('\n', '\r\n\r\n')}`,
    'quotes and comments': `; mine\n${CLEAN.replace(/= (.*)/g, '= "$1" ; why')}\n# end`,
    'no spaces, and indentation': CLEAN.replaceAll(' = ', '=').replaceAll('\n', '\n\t'),
    'a host as a URL': CLEAN.replace(/akab-1\S+/, 'https://$&/'),
    'no heading, as the console gives it': LINES.join('\n'),
    'other sections and keys': `[ccu]\nhost = other\n${CLEAN}\nmax-body = 131072\nheaders_to_sign = X-A, X-B`,
  }),
)('a file with %s reads as the clean one', (_, text) => {
  expect(readEdgerc(text, 'default', '.edgerc')).toEqual({
    host: 'akab-1.luna.akamaiapis.net',
    client_token: 'akab-ct',
    client_secret: 'SECRET+/=',
    access_token: 'akab-at',
  });
});

test.each([
  [/no section \[default\]\. It has \[papi\]/, CLEAN.replace('default', 'papi')],
  [/lacks host/, CLEAN.replace(LINES[0], '')],
  [/:6: client_secret is given twice/, `${CLEAN}\nclient_secret = SECRET2`],
  [/:4: client_secret has a space, a stray quote/, CLEAN.replace('SECRET+/=', '“SECRET”')],
  [/:5: Expected \[section\] or key = value/, CLEAN.replace('SECRET+/=', 'abc\nSECRET+/=')],
])('an ambiguous file is refused: %s', (cause, text) => {
  expect(() => readEdgerc(text, 'default', '.edgerc')).toThrow(cause);
  expect(() => readEdgerc(text, 'default', '.edgerc')).not.toThrow(/SECRET/);
});

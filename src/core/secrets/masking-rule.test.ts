import { expect, test } from 'vitest';
import { map, prose } from '../value/fields.ts';
import { normalise } from '../value/normalise.ts';
import { toPlain } from '../value/value.ts';
import { createMask } from './mask.ts';
import { saysSecret } from './secret-names.ts';

const mask = createMask(new Uint8Array(32));
const shown = (raw) => toPlain(normalise({ code: prose(), items: map() }, raw, { side: 'live', mask }));
const RANDOM = 'k8Jq2mZx9Lw4Tn7Vb3Rc5Yd1Hf6G';

// Each secret is between « and ».
test.each([
  'set bereq.http.Authorization = "Bearer «hunter2»";',
  'set bereq.http.X-Origin = "«swordfish»";',
  'add bereq.http.X-Origin = "«swordfish»";',
  'header.set(bereq, "X-Origin", "«swordfish»");',
  'header.set(req, "X-Api-Key", "«swordfish»");',
  'Authorization: Token «9944b09199c6»',
  'Authorization: ApiKey «9944b09199c6»',
  'AUTHORIZATION: BEARER «9944b09199c6»',
  'api_secret = «9944b09199c6»',
  'curl -s -u ops:«hunter2» https://origin.example.com/',
  'set var.secret = "«swordfish»" + req.url;',
  'if (req.http.X-Api-Key != "«swordfish»") { error 403; }',
  'set req.http.Sig = digest.hmac_sha256("«swordfish»", req.url);',
  'table secrets { "partner": "«swordfish»", }',
  'https://ops:«hunter2»@origin.example.com/',
  '/files?sv=2024&sig=«abc%2Bdef»&sp=r',
  '{"client_secret": "«swordfish»", "name": "shop"}',
  '<password>«swordfish»</password>',
  `# was «${'AKIA'}IOSFODNN7EXAMPLE» until May`,
  `declare local var.k STRING; set var.k = "«${RANDOM}»";`,
  '-----BEGIN PRIVATE KEY-----«\nMIIEvQ\n»-----END PRIVATE KEY-----',
])('only the credential is masked in %s', (marked) => {
  const { code } = shown({ code: marked.replace(/[«»]/g, '') });
  expect(code.replace(/‹secret \w{8}›/g, '«»')).toBe(marked.replace(/«[^»]*»/g, '«»'));
});

test.each([
  'set bereq.http.Host = "origin.example.com";',
  'set req.http.Authorization = table.lookup(secrets, "partner");',
  'if (req.http.Authorization !~ "^Bearer ") { return (pass); }',
  'set req.url = req.url + "?token=" + var.token;',
  'set resp.http.Content-Security-Policy = "script-src \'sha256-k8Jq2mZx9Lw4Tn7Vb3Rc5Yd1Hf6G\'";',
  'header.set(bereq, "Host", "origin.example.com");',
  'set var.token = uuid.version4();',
  'auth: token expired, see the runbook',
  'set req.http.Surrogate-Key = "products";',
  '# The token is checked at the origin. See https://wiki.example.com/cdn/AuthenticationAtTheEdge2024',
])('nothing is masked in %s', (code) => expect(shown({ code })).toEqual({ code }));

test('a name says secret by its words', () => {
  const secret = ['api_secret', 'PMUSER_API_KEY', 'X-Auth-Token', 'dbPassword', 'signing.key', 'AWS_SECRET_ACCESS_KEY'];
  const plain = [
    'cache_key',
    'token_ttl',
    'author',
    'keyboard',
    'pass',
    '/reset-password',
    'public_key',
    'secret_name',
  ];
  expect([...secret, ...plain].filter(saysSecret)).toEqual(secret);
});

test('a key that is a credential is masked, and a switch under a telling name is not', () => {
  const { items } = shown({ items: { [RANDOM]: 'partner', auth: 'on' } });
  expect(items).toEqual({ [`‹secret ${mask(RANDOM).digest}›`]: '(secret)', auth: 'on' });
});

import { createCipheriv, pbkdf2Sync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { stateDocument, stateResource } from '../../mocks/fastly/terraform.ts';
import { secret, stackExport, stackResource } from '../../mocks/formats/pulumi.ts';
import { printedByActionWrapper, printedByTerragrunt, savedByPowerShell } from '../../mocks/formats/saving.ts';
import { plan } from '../../mocks/formats/terraform.ts';
import { pulumiName } from '../../src/core/value/pulumi-name.ts';
import { toPlain } from '../../src/core/value/value.ts';
import { parseState } from '../../src/engine/states/parse-state.ts';
import { Vault } from '../../src/iac/pulumi/vault.ts';
import { readDocument } from '../../src/iac/read-document.ts';
import { Unfinished } from '../../src/iac/unfinished.ts';
import { fastly } from '../../src/providers/fastly/index.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { CORPUS, corpusJson } from '../support/files.ts';

const parse = (file, more = {}, zstd = undefined) =>
  parseState(
    { bytes: Buffer.from(file), stateName: 's', digestKey: new Uint8Array(32), passphrases: {}, ...more },
    PROVIDERS,
    zstd,
  );
const plainFields = ({ resources }) => toPlain(resources[0].fields);

const SERVICE = stateResource('fastly_service_vcl', {
  id: 'one',
  name: 'café',
  backend: [
    { name: 'a', weight: 1 },
    { name: 'b', weight: 2 },
  ],
  header: [{ name: 'auth', source: 'SECRET', destination: 'http.Auth', priority: 5 }],
});
const STATE = stateDocument([SERVICE]);

function encrypt(key, text) {
  const nonce = Buffer.alloc(12, 7);
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  return [nonce, Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()])];
}

test.each([
  ['a byte order mark', `\ufeff${STATE}`],
  ['PowerShell', savedByPowerShell(STATE)],
  ['UTF-16BE', Buffer.from(savedByPowerShell(STATE)).swap16()],
  ['gzip', gzipSync(STATE)],
  ['Terragrunt', printedByTerragrunt(STATE)],
  ['the Actions wrapper', printedByActionWrapper(STATE)],
  ['an Actions log', STATE.replace(/^/gm, '2026-03-02T09:15:02.1234567Z ')],
  ['a structured log', `{"level":"info"}\n${STATE}\n{"level":"info"}`],
])('%s changes nothing', async (_, file) => {
  expect((await parse(file)).resources).toEqual((await parse(STATE)).resources);
});

test('a file cut off anywhere is unfinished, and never a smaller state', async () => {
  for (const whole of [Buffer.from(STATE), gzipSync(STATE), savedByPowerShell(STATE).slice(0, -4)]) {
    for (let length = 2; length < whole.length; length++) {
      await expect(parse(whole.slice(0, length)), `at ${length}`).rejects.toThrow(Unfinished);
    }
  }
  await expect(parse('')).rejects.toThrow(Unfinished);
});

test.each([
  [/several JSON documents/, printedByTerragrunt(STATE, 'a') + printedByTerragrunt(STATE, 'b')],
  [/several JSON documents/, STATE + STATE],
  [
    /names the backend \(s3\).*state pull/,
    '{"version":3,"modules":[],"backend":{"type":"s3","config":{"k":"SECRET"}}}',
  ],
  [/lock record/, '{"ID":"SECRET","Operation":"","Who":""}'],
  [/output -json/, '{"a":{"sensitive":true,"type":"string","value":"SECRET"}}'],
  [/saved Pulumi plan/, '{"resourcePlans":{}}'],
  [/plan saved in HCP/, '{"remote_plan_format":1,"run_id":"SECRET"}'],
  [/no resources/, '{"format_version":"1.0"}'],
  [/HCL/, 'resource "a" "b" {\n  policy = <<EOF\n{\n  "SECRET": x\n}\nEOF\n}'],
  [/plan text/, 'Terraform will perform the following actions:\nresource "a" "b" {'],
  [/binary saved plan/, 'PK\x03\x04SECRET'],
  [/binary plan of Terraform 0\.11/, 'tfplanSECRET'],
  [/version 5/, '{"version":5,"resources":[]}'],
  [/byte order mark/, Buffer.from(STATE, 'utf16le')],
  [/zstd.*Node 22/, Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0])],
])('refused: %s', async (cause, file) => {
  const error = await parse(file).catch((thrown) => thrown);
  expect(error.message).toMatch(cause);
  expect(error.message).not.toContain('SECRET');
  expect(error).not.toBeInstanceOf(Unfinished);
});

test('zstd is read with the inflater that is passed in', async () => {
  async function* inflate() {
    yield Buffer.from(STATE);
  }
  expect((await parse([0x28, 0xb5, 0x2f, 0xfd], {}, inflate)).resources).toHaveLength(1);
});

test('tainted and deposed objects are notes on the current one', async () => {
  const [instance] = SERVICE.instances;
  const instances = [
    { ...instance, status: 'tainted' },
    { attributes: { id: 'old' }, deposed: '0a1b2c3d' },
  ];
  const { resources } = await parse(JSON.stringify({ version: 4, resources: [{ ...SERVICE, instances }] }));
  expect(resources).toMatchObject([
    { id: 'one', notes: [/tainted/, /deposed/].map((pattern) => expect.stringMatching(pattern)) },
  ]);
});

test('a plan keeps what its refresh found gone, and leaves out what it imports', async () => {
  expect((await parse(plan([SERVICE], []))).resources).toMatchObject([{ id: 'one' }]);
  const importing = JSON.parse(plan([SERVICE], [SERVICE]));
  importing.resource_changes[0].change.importing = { id: 'one' };
  expect((await parse(JSON.stringify(importing))).resources).toEqual([]);
});

test("OpenTofu's encryption opens with the passphrase, and names its variable otherwise", async () => {
  const parameters = { salt: btoa('salt'), iterations: 1000, hash_function: 'sha512', key_length: 32 };
  const encrypted_data = Buffer.concat(encrypt(pbkdf2Sync('right', 'salt', 1000, 32, 'sha512'), STATE)).toString(
    'base64',
  );
  const file = (more) =>
    JSON.stringify({
      meta: { alias: btoa(JSON.stringify({ ...parameters, ...more })) },
      encrypted_data,
      encryption_version: 'v0',
    });
  const right = { passphrases: { openTofu: 'right' } };
  expect(await parse(file(), right)).toMatchObject({
    format: 'opentofu-encrypted',
    serial: 1,
    resources: [{ id: 'one' }],
  });
  await expect(parse(file())).rejects.toThrow(/Set DRIFTLINE_STATE_PASSPHRASE/);
  await expect(parse(file(), { passphrases: { openTofu: 'wrong' } })).rejects.toThrow(
    /DRIFTLINE_STATE_PASSPHRASE does not/,
  );
  await expect(parse(file({ iterations: 2e9 }), right)).rejects.toThrow(/limit/);
});

describe('Pulumi', () => {
  function withSecretSource(content, secrets_providers) {
    const resource = stackResource(SERVICE);
    resource.outputs.headers[0].source = secret(content);
    resource.inputs = {};
    return stackExport([resource], { secrets_providers });
  }

  test('a passphrase, even an empty one, opens secrets, and its key is derived once', async () => {
    const key = pbkdf2Sync('', 'salt', 1_000_000, 32, 'sha256');
    const seal = (text) => ['v1', ...encrypt(key, text).map((part) => part.toString('base64'))].join(':');
    const file = withSecretSource(
      { ciphertext: seal('"SECRET"') },
      { type: 'passphrase', state: { salt: `v1:${btoa('salt')}:${seal('pulumi')}` } },
    );
    const clear = await parse(withSecretSource({ plaintext: '"SECRET"' }));
    const derive = vi.spyOn(crypto.subtle, 'deriveKey');
    for (const _ of [1, 2])
      expect((await parse(file, { passphrases: { pulumi: '' } })).resources).toEqual(clear.resources);
    expect(derive).toHaveBeenCalledOnce();
    expect(clear.resources[0].secretPaths).toEqual([['header', 'auth', 'source']]);

    for (const pulumi of [undefined, 'wrong']) {
      const parsed = await parse(file, { passphrases: { pulumi } });
      expect(parsed.warnings).toEqual([expect.stringContaining('PULUMI_CONFIG_PASSPHRASE')]);
      expect(plainFields(parsed).header.auth.source).toBe('(unreadable)');
    }
  }, 30_000);

  test("Pulumi Cloud's secrets are asked for, and then used", async () => {
    const file = withSecretSource({ ciphertext: 'c1' }, { type: 'service' });
    expect((await parse(file)).ciphertexts).toEqual(['c1']);
    const parsed = await parse(file, { plaintexts: new Map([['c1', '"SECRET"']]) });
    expect([parsed.ciphertexts, parsed.warnings, plainFields(parsed).header.auth.source]).toEqual([[], [], '(secret)']);
  });

  test('a secret list is masked where the inputs have the secret, or else in all its text', async () => {
    const resource = stackResource(SERVICE);
    resource.outputs.headers = secret({ plaintext: JSON.stringify(resource.outputs.headers) });
    const header = async () => plainFields(await parse(stackExport([resource]))).header.auth;
    expect(await header()).toMatchObject({ source: '(secret)', destination: '(secret)', priority: 5 });
    resource.inputs.headers[0].source = secret({ plaintext: '"SECRET"' });
    expect(await header()).toMatchObject({ source: '(secret)', destination: 'http.Auth' });
  });

  test.each([
    ['backends[0].weight', [['backend', 'b', 'weight']]],
    ['backends[*].sslCertHostname', [['backend', '*', 'ssl_cert_hostname']]],
    ['["backends"][1]', [['backend', 'a']]],
    ['productEnablement.ngwaf.trafficRamp', [['product_enablement', 'ngwaf', 'traffic_ramp']]],
    ['backends[7]', []],
    ['forceDestroy', []],
    ['backends[', []],
  ])('ignoreChanges %s, with indexes in the order of the inputs', async (path, expected) => {
    const resource = stackResource(SERVICE, { ignoreChanges: [path] });
    resource.inputs.backends.reverse();
    expect((await parse(stackExport([resource]))).resources[0].ignores.map(({ path }) => path)).toEqual(expected);
  });

  test('only current resources count, and what is amiss is said', async () => {
    const flagged = ['delete', 'external', 'pendingReplacement'].map((flag) =>
      stackResource(SERVICE, { [flag]: true, id: flag }),
    );
    const { deployment } = JSON.parse(
      stackExport([stackResource(SERVICE), ...flagged], { metadata: { integrity_error: {} } }),
    );
    const features = ['taint', 'extensionParameterization', 'snippets-prototype', 'teleport'];
    expect(await parse(JSON.stringify({ version: 4, features, checkpoint: { latest: deployment } }))).toMatchObject({
      format: 'pulumi-checkpoint',
      resources: [{ id: 'one', notes: [expect.stringMatching(/old copy/)] }],
      unsupported: [],
      warnings: [/replacement/, /integrity/, /\(teleport\)/].map((pattern) => expect.stringMatching(pattern)),
    });
  });

  test('a preview gives the old state, is partial, and its placeholders are not values', async () => {
    const oldState = stackResource(SERVICE);
    oldState.outputs.headers[0].source = '[secret]';
    const created = stackResource({ ...SERVICE, name: 'new' });
    const steps = [
      { op: 'update', urn: oldState.urn, oldState },
      { op: 'create', urn: created.urn, newState: created },
    ];
    const parsed = await parse(JSON.stringify({ steps }));
    expect(parsed).toMatchObject({ isPartial: true, resources: [{ address: oldState.urn }] });
    expect(plainFields(parsed).header.auth.source).toBe('(unreadable)');
  });
});

describe.skipIf(!CORPUS)('real files', () => {
  const file = (name) => readFileSync(join(CORPUS, 'formats', name));

  test('each is read or refused as expected', async () => {
    for (const entry of corpusJson('formats/expected.json').files.filter(({ format }) => format !== 'test-vectors')) {
      const reading = readDocument(file(entry.file), entry);
      if (entry.refusal) await expect(reading, entry.file).rejects.toThrow();
      else {
        const { format, instances, planned = instances } = await reading;
        expect([format, planned.length], entry.file).toEqual([entry.format, entry.managedInstances]);
      }
    }
  });

  test('a flatmap gives the fields of the typed state that it became', async () => {
    const read = async (name) =>
      (await parse(file(`terraform/${name}`))).resources.map(({ fields }) => toPlain(fields));
    const old = await read('tf0.11-fastly.tfstate');
    expect(await read('tf0.12-fastly.tfstate')).toMatchObject(old);
    expect(await read('tf0.12-fastly-attributes-flat.tfstate')).toEqual(old);
  });

  test("Pulumi's passphrase opens its secrets", async () => {
    const entry = corpusJson('formats/expected.json').files.find(({ decrypted }) => decrypted);
    const { instances, secretsProvider } = await readDocument(file(entry.file));
    expect((await new Vault(secretsProvider, entry).open(instances[0].attributes)).properties).toMatchObject(
      entry.decrypted,
    );
  });

  test("Pulumi names are the provider's, and a field that it lacks cannot read as empty", () => {
    const check = (table, names, at) => {
      for (const [name, field] of Object.entries(table)) {
        const known = names[name];
        if (known) expect(pulumiName(name, field), `${at}.${name}`).toBe(known.name ?? known);
        else expect(field.notInEveryRelease || field.uncompared, `${at}.${name}`).toBe(true);
        if (known && field.fields) check(field.fields, known.fields, `${at}.${name}`);
      }
    };
    for (const [type, { token, fields }] of Object.entries(corpusJson('fastly/pulumi-names.json').resources)) {
      expect(fastly.bridged(token).type).toBe(type);
      check(fastly.bridged(token).table, fields, type);
    }
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mismatches, shapeOf } from '../shared/shapes.ts';
import { parseAuthorization, signatureOf } from './edgegrid.ts';
import { rulesString } from './terraform.ts';
import { setUp } from './testing/harness.ts';
import { defaultRule, minimalTree, type Rule, siteTree } from './trees.ts';

const corpus = process.env.DRIFTLINE_CORPUS;
const read = <T>(path: string): T => JSON.parse(readFileSync(join(corpus ?? '', 'akamai', path), 'utf8'));

interface Vectors {
  base_url: string;
  client_secret: string;
  max_body: number;
  headers_to_sign: string[];
  cases: {
    testName: string;
    request: { method: string; path: string; data?: string; headers?: Record<string, string>[] };
    expectedAuthorization: string;
  }[];
}

/** An account with something of every kind, and the paths to it by placeholder. */
function furnish() {
  const harness = setUp({ hostnamesPerPage: 2 });
  const { account, id, site, group } = harness;
  const shared = account.createInclude({ name: 'shared', rules: minimalTree(), note: 'First', activate: [] });
  const includeActivation = account.activate(shared, 1, 'STAGING', { note: 'Go' });
  const edge = account.createEdgeHostname('dl.example.com.edgesuite.net', {
    useCases: [{ useCase: 'Download_Mode', option: 'FOREGROUND', type: 'GLOBAL' }],
  });
  const hostnames = ['a', 'b', 'c'].map((name) => ({
    cnameFrom: `${name}.example.com`,
    edgeHostnameId: edge,
    certProvisioningType: 'DEFAULT' as const,
  }));
  account.change(id, { rules: siteTree({ include: shared, cpCode: account.idOf('site traffic') }), hostnames });
  const activation = account.activate(id, account.draft(id), 'STAGING', { note: 'Go' });
  account.draft(id, { rules: minimalTree() });
  const bucket = account.createProperty({ name: 'tenants', rules: minimalTree(), bucket: true, hostnames });
  account.changeBucket(bucket, 'STAGING', {});
  const paths: Record<string, string> = {
    P: site,
    I: `/includes/${shared}`,
    B: `/properties/${bucket}`,
    G: group,
    A: activation,
    J: includeActivation,
    E: edge,
    C: account.idOf('site traffic'),
  };
  return { ...harness, expand: (line: string) => line.replace(/\$(\w)/g, (_, key) => paths[key] ?? '') };
}

const ACTIVATION = { network: 'PRODUCTION', notifyEmails: ['ops@example.com'] };

/** An example, the call that should answer like it, its body, and the paths that the simulator leaves out. */
const EXAMPLES: [string, string, unknown?, RegExp?][] = [
  ['group-list-response', 'GET /groups', undefined, /parentGroupId/],
  ['contract-list-response', 'GET /contracts'],
  ['property-list-response', 'GET /properties?$G'],
  ['property-get-response', 'GET $P'],
  ['property-version-list-response', 'GET $P/versions'],
  ['property-version-get-response', 'GET $P/versions/1'],
  ['property-version-create-response', 'POST $P/versions', { createFromVersion: 1 }],
  ['rules-get-response', 'GET $P/versions/2/rules', undefined, /enableTrueClientIp/],
  ['rules-set-response', 'PUT $P/versions/4/rules', { rules: defaultRule() }, /behaviors\[|errors\[\]\.instance/],
  ['property-version-hostnames-get-response', 'GET $P/versions/2/hostnames?includeCertStatus=true'],
  ['property-version-includes-response', 'GET $P/versions/2/includes'],
  ['property-hostnames-get-response', 'GET $P/hostnames', undefined, /Sort|certStatus/],
  [
    'property-hostname-bucket-response',
    'PATCH $B/hostnames',
    { ...ACTIVATION, add: [{ cnameFrom: 'd.example.com', cnameTo: 'www.example.com.edgekey.net' }] },
    /certStatus/,
  ],
  ['hostname-activation-list-response', 'GET $B/hostname-activations', undefined, /propertyVersion|note/],
  ['activation-list-response', 'GET $P/activations'],
  ['activation-get-response', 'GET $P/activations/$A'],
  ['activation-create-response', 'POST $P/activations', { ...ACTIVATION, propertyVersion: 4 }],
  ['include-list-response', 'GET /includes?$G'],
  ['include-get-response', 'GET $I'],
  ['include-version-list-response', 'GET $I/versions'],
  ['include-version-get-response', 'GET $I/versions/1'],
  ['include-rules-get-response', 'GET $I/versions/1/rules', undefined, /enableTrueClientIp|value\.name/],
  ['include-activation-list-response', 'GET $I/activations'],
  ['include-activation-get-response', 'GET $I/activations/$J', undefined, /validations/],
  ['include-activation-create-response', 'POST $I/activations', { ...ACTIVATION, includeVersion: 1 }],
  ['edgehostname-list-response', 'GET /edgehostnames?$G', undefined, /status/],
  ['edgehostname-get-response', 'GET /edgehostnames/$E?$G'],
  ['cpcode-list-response', 'GET /cpcodes?$G'],
  ['cpcode-get-response', 'GET /cpcodes/$C?$G'],
  ['error-404', 'GET /properties/prp_1'],
];

/** The examples show a network's version as null or as a number, as it happens. */
const NULLABLE = /(staging|production)Version: (number|null)/;

describe.skipIf(!corpus)("Akamai's published material", () => {
  it.each(EXAMPLES.map(([name, line, body, omitted]) => ({ name, line, body, omitted })))(
    'has the shape of $name in $line',
    async ({ name, line, body, omitted }) => {
      const { send, expand } = furnish();
      const answer = await send(expand(line), { body });
      const found = mismatches(shapeOf(read(`api/${name}.json`)), shapeOf(answer.body));
      expect(found.filter((mismatch) => !NULLABLE.test(mismatch) && !omitted?.test(mismatch))).toEqual([]);
    },
  );

  it('agrees with every signing vector', async () => {
    const vectors = read<Vectors>('edgegrid-signing-vectors.json');
    expect(vectors.cases).toHaveLength(15);
    for (const { testName, request, expectedAuthorization } of vectors.cases) {
      const authorization = parseAuthorization(expectedAuthorization);
      const message = {
        method: request.method,
        url: new URL(request.path, vectors.base_url),
        headers: new Headers(request.headers?.flatMap((header) => Object.entries(header))),
        body: new TextEncoder().encode(request.data),
      };
      const options = { maxBody: vectors.max_body, headersToSign: vectors.headers_to_sign };
      const signature = authorization && (await signatureOf(message, authorization, vectors.client_secret, options));
      expect(signature, testName).toBe(expectedAuthorization.split('signature=')[1]);
    }
  });

  it("writes the same rules string as Terraform's provider", () => {
    const pairs =
      read<{ name: string; live: { rules: Rule; comments?: string }; stateRulesString: string }[]>(
        'rule-pairs/constructed.json',
      );
    expect(pairs).not.toEqual([]);
    for (const { name, live, stateRulesString } of pairs)
      expect.soft(rulesString(live.rules, live.comments), name).toBe(stateRulesString);
  });

  it('keeps everything in the trees of real sites', () => {
    const { account } = setUp();
    const names = readdirSync(join(corpus ?? '', 'akamai', 'rule-trees'));
    expect(names).not.toEqual([]);
    for (const name of names) {
      const { rules } = read<{ rules: Rule }>(`rule-trees/${name}`);
      expect(account.rules(account.createProperty({ name, rules, activate: [] })), name).toMatchObject(rules);
    }
  });
});

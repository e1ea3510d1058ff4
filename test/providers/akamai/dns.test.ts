import { describe, expect, test } from 'vitest';
import { dnsRecordResource, dnsZoneResource } from '../../../mocks/akamai/dns/terraform.ts';
import { stackExport } from '../../../mocks/formats/pulumi.ts';
import { familyWorld } from '../../contract/families/suite.ts';
import { runToEnd } from '../../support/repairs.ts';
import { changed, hazardsOf } from '../../support/review.ts';
import { DNS, setRecord, TSIG_KEY, WWW, ZONE } from './dns.ts';

const NAME = 'x.example.com';
const service = { provider: 'akamai', id: ZONE };
const prepare = (world, selection?) => world.engine.repairs.prepare({ service, offer: 'restore', selection }, 'ana');
const undo = async (world, { id }) => runToEnd(world, await world.engine.repairs.prepareUndo(id, 'ana'));

/** A zone with one more record, which the code spells as `written`. */
async function worldWith(type, rdata, written = {}) {
  const world = await familyWorld(DNS);
  const at = [ZONE, NAME, type] as const;
  setRecord(world, at, rdata);
  world.writeState(world.recorded, dnsRecordResource(world.dns, at, written));
  return Object.assign(world, { set: (data, ttl?) => setRecord(world, at, data, ttl), at });
}

/** The type, what the API has, what the code gives, and an edit. */
const SPELLINGS = [
  ['A', ['192.0.2.2', '192.0.2.1'], { target: ['192.0.2.1', '192.0.2.2'], recordtype: 'a' }, ['192.0.2.1']],
  ['AAAA', ['2001:db8:0:0:0:0:0:1'], { target: ['2001:0DB8::1'] }, ['2001:db8:0:0:0:0:0:2']],
  ['CNAME', ['a.example.net.'], { target: ['A.example.net'], name: 'X.example.com.' }, ['b.example.net.']],
  ['AKAMAICDN', ['a.edgekey.net'], {}, ['b.edgekey.net']],
  ['CAA', ['0 issue "ca.example"'], { target: ['0 issue ca.example'] }, ['0 issue "other.example"']],
  ['TXT', ['"v=spf1 -all"'], { target: ['v=spf1 -all'] }, ['"v=spf1 +all"']],
  ['TXT', ['"one" "two"', '"a\\"b"'], { target: ['"a\\034b"', '"one"  "two"'] }, ['"two" "one"', '"a\\"b"']],
  ['TXT', ['"v=DMARC1; p=reject"'], {}, ['"v=DMARC1"']],
  [
    'MX',
    ['10 a.example.net.', '15 b.example.net.'],
    { target: ['a.example.net', 'b.example.net'], priority: 10, priority_increment: 5 },
    ['10 a.example.net.', '5 b.example.net.'],
  ],
  ['MX', ['0 a.example.net.'], { target: ['0 a.example.net'], priority: 7 }, ['1 a.example.net.']],
  ['SRV', ['1 0 443 a.example.net.'], { target: ['a.example.net'], priority: 1, port: 443 }, ['1 0 80 a.example.net.']],
  ['DS', ['7 13 2 ABCD EF'], { target: [], keytag: 7, algorithm: 13, digest_type: 2, digest: 'abcdef' }, ['8 13 2 AB']],
  ['HINFO', ['"a b" "c"'], { target: [], hardware: 'a b', software: '"c"' }, ['"a" "c"']],
  [
    'LOC',
    ['52 22 23.000 N 4 53 32.000 E -2.00m 0m 10m 10m'],
    { target: ['52 22 23 N 4 53 32 E -2m 0.00m 10m 10m'] },
    ['1'],
  ],
  [
    'HTTPS',
    ['1 . alpn="h2" port=8443'],
    { target: [], svc_priority: 1, target_name: '.', svc_params: 'port=8443 alpn=h2' },
    ['1 .'],
  ],
] as const;

test.for(SPELLINGS)('%s %j matches however the code spells it, and comes back after an edit', async (row) => {
  const [type, rdata, written, edit] = row;
  const world = await worldWith(type, rdata, written);
  expect(await world.scan(ZONE)).toMatchObject({ statuses: ['in-sync', 'in-sync', 'in-sync'], rules: [] });
  world.set(edit);
  expect((await world.scan(ZONE)).paths).toEqual(['changed target']);
  expect((await runToEnd(world, await prepare(world))).status).toBe('succeeded');
  expect((await world.scan(ZONE)).paths).toEqual([]);
});

test("an SOA's serial is no drift, and an SOA takes an apply", async () => {
  const world = await familyWorld(DNS);
  const at = [ZONE, ZONE, 'SOA'] as const;
  const names = { name_server: 'a1-1.akam.net.', email_address: 'hostmaster.example.com', target: [], serial: 1 };
  const times = { refresh: 3600, retry: 600, expiry: 604_800, nxdomain_ttl: 300 };
  world.writeState(world.recorded, dnsRecordResource(world.dns, at, { ...names, ...times }));
  expect((await world.scan(ZONE)).paths).toEqual([]);
  setRecord(world, at, ['a1-1.akam.net. hostmaster.example.com. 9 1 600 604800 300'], 86_400);
  const { paths, report } = await world.scan(ZONE);
  expect([paths, report.offers, report.unrepairable[0].reason]).toEqual([
    ['changed target'],
    [],
    expect.stringMatching(/SOA/),
  ]);
});

test.for([
  ['v=DMARC1; p=reject', '"v=DMARC1"'],
  ['v=spf1 -all', '"v=spf1" "-all"'],
])('the unquoted text %s, which an apply breaks, is a finding and no drift', async ([text, sent]) => {
  const world = await worldWith('TXT', [sent], { target: [text] });
  expect(await world.scan(ZONE)).toMatchObject({ paths: [], rules: ['akamai/txt-record-broken'] });
});

test('data that state marks as sensitive is masked, and can still be restored', async () => {
  const world = await familyWorld(DNS);
  const at = [ZONE, NAME, 'SSHFP'] as const;
  setRecord(world, at, ['1 1 ABCDEF99']);
  const record = dnsRecordResource(world.dns, at, {
    target: [],
    algorithm: 1,
    fingerprint_type: 1,
    fingerprint: 'ABCDEF99',
  });
  record.instances[0].sensitive_attributes = [[{ type: 'get_attr', value: 'fingerprint' }]];
  world.writeState(world.recorded, record);
  setRecord(world, at, ['1 1 ABCDEF00']);
  const view = await world.scan(ZONE);
  const repair = await runToEnd(world, await prepare(world));
  expect([view.paths, world.dns.record(...at).rdata]).toEqual([['changed target'], ['1 1 ABCDEF99']]);
  expect(JSON.stringify([view, repair])).not.toContain('ABCDEF');
});

test("data that is one of Pulumi's secrets is masked", async () => {
  const world = await familyWorld(DNS);
  setRecord(world, [ZONE, NAME, 'SSHFP'], ['1 1 ABCDEF00']);
  const fingerprint = {
    '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270',
    plaintext: '"ABCDEF99"',
  };
  const outputs = {
    zone: ZONE,
    name: NAME,
    recordtype: 'SSHFP',
    ttl: 300,
    algorithm: 1,
    fingerprintType: 1,
    fingerprint,
  };
  const type = 'akamai:index/dnsRecord:DnsRecord';
  world.states[0].text = stackExport([
    { urn: `urn:pulumi:prod::edge::${type}::it`, custom: true, type, id: '1', inputs: {}, outputs },
  ]);
  const view = await world.scan(ZONE);
  expect(view.paths).toEqual(['changed target']);
  expect(JSON.stringify(view)).not.toContain('ABCDEF');
});

test('two resources with one name and type are a finding', async () => {
  const world = await familyWorld(DNS);
  world.writeState(world.recorded, {
    ...dnsRecordResource(world.dns, WWW, { name: 'WWW.example.com.' }),
    name: 'again',
  });
  expect((await world.scan(ZONE)).rules).toEqual(['resource-claimed-twice']);
});

test('a zone that is not served is a finding, and one that an edit is passing through is not', async () => {
  const world = await familyWorld(DNS);
  world.dns.editZone(ZONE, { activationState: 'PENDING' });
  expect((await world.scan(ZONE)).rules).toEqual([]);
  world.dns.editZone(ZONE, { activationState: 'ERROR' });
  expect((await world.scan(ZONE)).rules).toEqual(['akamai/zone-not-served']);
});

test("a zone's new key shows, without its secret, and takes an apply", async () => {
  const world = await familyWorld(DNS);
  const { outboundZoneTransfer } = world.dns.zone(ZONE);
  world.dns.editZone(ZONE, {
    outboundZoneTransfer: { ...outboundZoneTransfer, tsigKey: { ...TSIG_KEY, secret: 'SECRET-2' } },
  });
  const view = await world.scan(ZONE);
  expect(view.paths).toEqual(['changed outbound_zone_transfer > tsig_key > secret']);
  expect(view.report.unrepairable[0].reason).toMatch(/Run an apply/);
  expect(JSON.stringify(view)).not.toContain('SECRET');
});

describe('repairs', () => {
  test('a deleted record is made again, and undo deletes it', async () => {
    const world = await familyWorld(DNS);
    const before = world.dns.record(...WWW);
    world.dns.deleteRecord(...WWW);
    await world.scan(ZONE);
    const repair = await runToEnd(world, await prepare(world));
    expect([repair.status, world.dns.find(...WWW)]).toEqual(['succeeded', before]);
    expect((await world.scan(ZONE)).outcomes).toEqual(['repaired']);
    expect([(await undo(world, repair)).status, world.dns.find(...WWW)]).toEqual(['succeeded', undefined]);
  });

  test('a CNAME is not made beside the record that replaced it', async () => {
    const world = await familyWorld(DNS);
    world.dns.deleteRecord(...WWW);
    setRecord(world, [ZONE, WWW[1], 'A'], ['192.0.2.1']);
    const { offers, report } = await world.scan(ZONE);
    expect([offers, report.unrepairable[0].reason]).toEqual([[], expect.stringMatching(/www.example.com A/)]);
  });

  test('an address that only live has is removed only when ticked', async () => {
    const world = await worldWith('A', ['192.0.2.1']);
    world.set(['192.0.2.1', '192.0.2.2'], 60);
    await world.scan(ZONE);
    await runToEnd(world, await prepare(world));
    expect(world.dns.record(...world.at)).toMatchObject({ ttl: 300, rdata: ['192.0.2.1', '192.0.2.2'] });
  });
});

test('records in no state are listed up to a bound', async () => {
  const world = await familyWorld(DNS);
  for (let at = 0; at < 30; at++) setRecord(world, [ZONE, `h${at}.example.com`, 'A'], ['192.0.2.1']);
  const { report } = await world.scan(ZONE);
  expect((await world.engine.views.imports()).imports).toHaveLength(25);
  expect(report.notes.join()).toMatch(/5 records in no state/);
});

test('a first scan costs a call for each zone and one more, and a quiet scan one', async () => {
  const world = await familyWorld(DNS);
  const resources = ['a.test', 'b.test', 'c.test'].flatMap((zone) => {
    world.dns.createZone(zone);
    const records = Array.from({ length: 40 }, (_, at) => [zone, `h${at}.${zone}`, 'A'] as const);
    for (const record of records) setRecord(world, record, ['192.0.2.1']);
    return [dnsZoneResource(world.dns, zone), ...records.map((record) => dnsRecordResource(world.dns, record))];
  });
  world.writeState(world.recorded, resources);
  const calls = () => world.akamai.requests.all().filter(({ path }) => DNS.calls.test(path)).length;
  await world.scan();
  expect(calls()).toBe(5);
  await world.scan();
  expect(calls()).toBe(6);
});

test.for([
  ['akamai_dns_zone', { sign_and_serve: false }, ['high akamai/dnssec-disabled']],
  ['akamai_dns_zone', { comment: 'Ours' }, []],
  ['akamai_dns_record', { target: ['origin.example.com'] }, ['high akamai/record-leaves-cdn']],
  ['akamai_dns_record', { target: ['other.edgekey.net'], ttl: 60 }, []],
] as const)('a plan that gives a %s %j has the hazards %j', async ([type, edit, hazards]) => {
  const { recorded } = await familyWorld(DNS);
  expect(await hazardsOf(recorded, changed(recorded, type, edit))).toEqual(hazards);
});

test.for([
  ['A', ['192.0.2.1'], {}, ['192.0.2.2', '192.0.2.3'], /target = \["192.0.2.2", "192.0.2.3"\]/],
  ['TXT', ['"a"'], {}, ['"b; c"'], /target = \["\\"b; c\\""\]/],
  ['MX', ['1 a.test.'], { target: ['a.test'], priority: 1 }, ['2 a.test.'], /\["2 a.test."\]\s+# Remove priority/],
  [
    'SSHFP',
    ['1 1 AB'],
    { target: [], algorithm: 1, fingerprint_type: 1, fingerprint: 'ab' },
    ['4 1 CD'],
    /algorithm += 4.*fingerprint += "CD"/s,
  ],
] as const)(
  'the code that keeps a live %s record has the attributes of its type',
  async ([type, rdata, written, edit, code]) => {
    const world = await worldWith(type, rdata, written);
    world.set(edit);
    await world.scan(ZONE);
    expect((await world.engine.code.view(service)).snippets[0].code).toMatch(code);
  },
);

test("another account's credentials make a zone unknown, and not deleted", async () => {
  const world = await familyWorld(DNS);
  world.dns.editZone(ZONE, { contractId: 'C-OTHER' });
  world.writeState(DNS.resources(world));
  world.dns.deleteZone(ZONE);
  const { statuses, report } = await world.scan(ZONE);
  expect([statuses, report.resources[0].reason]).toEqual([['unknown', 'unknown'], expect.stringMatching(/C-OTHER/)]);
});

test("a property drifts with its hostname's CNAME, and not with mail at its hostname", async () => {
  const world = await familyWorld(DNS);
  const mail = [ZONE, 'shop.example.com', 'MX'] as const;
  setRecord(world, mail, ['1 a.example.net.']);
  world.writeState(world.recorded, dnsRecordResource(world.dns, mail));
  setRecord(world, mail, ['1 b.example.net.']);
  expect((await world.scan()).verdicts.health).toBe('in-sync');
  setRecord(world, WWW, ['origin.example.com.']);
  expect((await world.scan()).verdicts.health).toBe('drifted');
});

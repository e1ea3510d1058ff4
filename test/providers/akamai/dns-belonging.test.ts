// A zone is shared record by record.
import { expect, test } from 'vitest';
import { dnsRecordResource, dnsZoneResource } from '../../../mocks/akamai/dns/terraform.ts';
import { siteName } from '../../../mocks/large/accounts.ts';
import { textReport } from '../../../src/cli/output/text-report.ts';
import { HOUR } from '../../../src/core/time/clock.ts';
import { check } from '../../../src/engine/scan/check.ts';
import { akamai } from '../../contract/cdns/akamai.ts';
import { withChannels } from '../../contract/channels.ts';
import { setRecord } from './dns.ts';

const ZONE = 'example.org';
const RECORDS = [0, 1].map((index) => [ZONE, `${siteName(index)}.${ZONE}`, 'A'] as const);
const MAIL = [ZONE, `${siteName(0)}.${ZONE}`, 'MX'] as const;

async function zoneWorld() {
  const world = withChannels(await akamai.createWorld());
  const { dns } = world.akamai;
  dns.createZone(ZONE);
  for (const record of RECORDS) setRecord(world, record, ['192.0.2.1']);
  setRecord(world, MAIL, ['10 mail.example.org.']);
  const records = [...RECORDS, MAIL].map((one, index) => ({ ...dnsRecordResource(dns, one), name: `r${index}` }));
  world.writeState(world.resources(), world.addServices(2).resources, dnsZoneResource(dns, ZONE), records);
  await world.scan();
  world.messages();
  /** The rows that are not in sync, once no apply can explain them. */
  const troubled = async () => {
    for (let scans = 0; scans < 3; scans++) {
      world.clock.advance(HOUR);
      await world.scan();
    }
    const { services } = await world.engine.views.fleet();
    return services.filter(({ verdicts, isShownElsewhere }) => verdicts.health !== 'in-sync' && !isShownElsewhere);
  };
  return { world, troubled };
}

test("a mail record is the zone's alone, even at a service's hostname", async () => {
  const { world, troubled } = await zoneWorld();
  setRecord(world, MAIL, ['10 other.example.org.']);
  expect(await troubled()).toMatchObject([{ name: ZONE }]);
  expect(world.messages()).toEqual([expect.not.objectContaining({ belongsTo: expect.anything() })]);
  expect(textReport(await check(world.options, ({ name }) => name === siteName(0)))).toMatch(/\n1 in sync$/);
});

test('a record, its alert and its repair bear on the service of its hostname alone', async () => {
  const { world, troubled } = await zoneWorld();
  setRecord(world, RECORDS[1], ['192.0.2.9']);
  const [zone, service, ...others] = await troubled();
  expect([zone.name, service.name, ...others]).toEqual([ZONE, siteName(1)]);
  expect(world.messages()).toMatchObject([{ belongsTo: [{ name: siteName(1) }] }]);

  const { views, repairs } = world.engine;
  const repair = await repairs.prepare({ service: zone, offer: service.shared.worst.offer.id }, 'ana');
  expect((await views.affectedBy(repair)).services).toMatchObject([{ name: siteName(1) }]);
  expect((await views.service(service)).shared[0].resources).toHaveLength(2);
});

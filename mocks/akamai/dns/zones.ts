// What Edge DNS holds, and what a person can do to it in Control Center.

import { AkamaiError } from '../errors.ts';
import { bare, CONTRACT_ID, digest, type Store } from '../store.ts';

export interface RecordSet {
  name: string;
  type: string;
  ttl: number;
  rdata: string[];
}

export interface TsigKey {
  name: string;
  algorithm: string;
  secret: string;
}

export interface ZoneSettings {
  type: string;
  contractId: string;
  activationState: string;
  signAndServe: boolean;
  signAndServeAlgorithm?: string;
  comment?: string;
  endCustomerId?: string;
  masters?: string[];
  target?: string;
  tsigKey?: TsigKey;
  outboundZoneTransfer?: { ACL: string[]; enabled: boolean; notifyTargets: string[]; tsigKey?: TsigKey };
}

export interface Zone extends ZoneSettings {
  zone: string;
  versionId: string;
  lastModifiedDate: string;
  lastModifiedBy: string;
}

interface Held {
  zone: Zone;
  records: Map<string, RecordSet>;
  serial: number;
}

export function dnsError(status: number, slug: string, detail: string): AkamaiError {
  return new AkamaiError(status, `/authoritative-dns/${slug}`, detail);
}

export class Zones {
  readonly #store: Store;
  readonly #zones = new Map<string, Held>();

  constructor(store: Store) {
    this.#store = store;
  }

  all(): Zone[] {
    return [...this.#zones.values()].map(({ zone }) => zone);
  }

  zone(name: string): Zone {
    return this.#held(name).zone;
  }

  /** A primary zone has an SOA, whose serial moves with every edit. */
  records(zone: string): RecordSet[] {
    const { records, serial } = this.#held(zone);
    const withSerial = (data: string): string => data.split(' ').with(2, String(serial)).join(' ');
    return [...records.values()].map((one) =>
      one.type === 'SOA' ? { ...one, rdata: one.rdata.map(withSerial) } : one,
    );
  }

  find(zone: string, name: string, type: string): RecordSet | undefined {
    return this.records(zone).find((one) => keyOf(one) === keyOf({ name, type }));
  }

  record(zone: string, name: string, type: string): RecordSet {
    const record = this.find(zone, name, type);
    if (!record) throw dnsError(404, 'notFound', `Unable to find record set with name ${name} and type ${type}`);
    return record;
  }

  createZone(name: string, settings: Partial<ZoneSettings> = {}): void {
    const defaults = { type: 'PRIMARY', contractId: bare(CONTRACT_ID), activationState: 'ACTIVE', signAndServe: false };
    const zone = { zone: name, ...defaults, ...settings, ...this.#stamp() };
    this.#zones.set(name, { zone, records: new Map(), serial: 0 });
    if (zone.type !== 'PRIMARY') return;
    const soa = `a1-1.akam.net. hostmaster.${name}. 1 3600 600 604800 300`;
    this.setRecord(name, { name, type: 'SOA', ttl: 86_400, rdata: [soa] });
    this.setRecord(name, { name, type: 'NS', ttl: 86_400, rdata: ['a1-1.akam.net.', 'a2-2.akam.net.'] });
  }

  editZone(name: string, settings: Partial<ZoneSettings>): void {
    const held = this.#held(name);
    held.zone = { ...held.zone, ...settings, ...this.#stamp() };
    held.serial++;
  }

  deleteZone(name: string): void {
    this.#zones.delete(name);
  }

  setRecord(zone: string, { name, type, ttl, rdata }: RecordSet): void {
    const { records } = this.#held(zone);
    const record = { name: name.toLowerCase(), type, ttl, rdata: [...rdata] };
    const others = [...records.values()].filter((one) => one.name === record.name && one.type !== type);
    if (others.some((one) => one.type === 'CNAME' || type === 'CNAME') || (type === 'CNAME' && rdata.length > 1))
      throw dnsError(400, 'invalidOperation', 'A CNAME must be the only record at its name.');
    if (type === 'AKAMAICDN' && rdata.some((one) => one.endsWith('.')))
      throw dnsError(400, 'invalidOperation', 'The hostname is not allowed for AKAMAICDN.');
    records.set(keyOf(record), record);
    this.editZone(zone, {});
  }

  deleteRecord(zone: string, name: string, type: string): void {
    this.#held(zone).records.delete(keyOf(this.record(zone, name, type)));
    this.editZone(zone, {});
  }

  #held(name: string): Held {
    const held = this.#zones.get(name.toLowerCase());
    if (!held) throw dnsError(404, 'notFound', `Unable to find zone ${name}`);
    return held;
  }

  #stamp(): Pick<Zone, 'versionId' | 'lastModifiedDate' | 'lastModifiedBy'> {
    const hex = digest(this.#store.nextId('zone'));
    return {
      versionId: `00000000-0000-4000-8${hex.slice(0, 3)}-${hex.slice(4)}`,
      lastModifiedDate: new Date(this.#store.clock.now()).toISOString(),
      lastModifiedBy: 'dana',
    };
  }
}

function keyOf({ name, type }: Pick<RecordSet, 'name' | 'type'>): string {
  return `${name.toLowerCase()} ${type.toUpperCase()}`;
}

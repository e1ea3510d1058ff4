// Shows shared resources with the services that they belong to, as far as the reader's role may see them.

import type { Affected, SharedView } from '../../api/belonging.ts';
import type { FleetRow, FleetView } from '../../api/views.ts';
import type { Share } from '../../core/belonging/belonging.ts';
import {
  mostPressingFirst,
  needsAttention,
  sharedStatusOf,
  titleOfShared,
  withShared,
} from '../../core/belonging/status.ts';
import { groupBy, oncePer, oncePerObject } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { Labelling, ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { SEVERITIES } from '../../core/diff/severity.ts';
import { UNKNOWN_VERDICTS } from '../../core/diff/verdict.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { mostUrgentFirst } from './fleet-row.ts';
import type { SharedFleet } from './shared-fleet.ts';

const NOT_READ_YET = 'Its first scan has not ended.';
const NOT_SHOWN = 'Something that it relies on needs attention or is unknown, and your role may not see it.';

export interface Reader {
  sees(service: Labelling): boolean;
  /** Why their role may not repair it. */
  whyReadOnly(service: Labelling): string | undefined;
}

export const ANYONE: Reader = { sees: () => true, whyReadOnly: () => undefined };

type Status = Pick<FleetRow, 'verdicts' | 'unknownReason' | 'lastGoodAt'>;

export class Sharing {
  readonly #fleet: SharedFleet;
  readonly #reader: Reader;
  readonly #episodesOf: ReadonlyMap<string, Episode[]>;
  readonly #viewOf = oncePerObject((share: Share) => this.#draw(share));
  readonly #needsAttention = oncePer(serviceKey, (unit: ServiceRef) => {
    const row = this.#fleet.rows.get(serviceKey(unit));
    return !row || needsAttention(row);
  });

  constructor(fleet: SharedFleet, reader: Reader) {
    this.#fleet = fleet;
    this.#reader = reader;
    this.#episodesOf = groupBy(fleet.open, ({ resource }) => resource);
  }

  /** A row that nothing bears on stays the same object. */
  fleet(own: FleetView): FleetView {
    const services = own.services.map((row) => (row.isShared ? this.#sharedRow(row) : this.#serviceRow(row)));
    if (services.some((row, index) => !row.isShared && row !== own.services[index])) services.sort(mostUrgentFirst);
    const halted = own.halted.map((one) => {
      const belongsTo = this.#keysOfServices(one.service);
      return belongsTo.length > 0 ? { ...one, belongsTo } : one;
    });
    return { ...own, services, halted };
  }

  /** All that belongs to a service, most pressing first. */
  sharedBy(service: ServiceRef): SharedView[] {
    return this.#seenAmong(this.#fleet.belonging.sharesOf(service));
  }

  /** The service's own status, made no better than that of anything which belongs to it. */
  statusOf(service: ServiceRef, own: Status): Status {
    const { verdicts, unknownReason, lastGoodAt } = own;
    const troubled = this.#troubled(service);
    const seen = this.#seenAmong(troubled);
    const unseen = seen.length < troubled.length ? [UNKNOWN_VERDICTS] : [];
    const joined = { verdicts: withShared(verdicts, [...seen.map((one) => one.verdicts), ...unseen]) };
    if (unknownReason !== undefined) return { ...joined, unknownReason, lastGoodAt };
    const unread = seen.find((one) => one.unknownReason !== undefined);
    if (!unread) return { ...joined, unknownReason: unseen.length > 0 ? NOT_SHOWN : undefined, lastGoodAt };
    const reason = `${titleOfShared(unread)} is unknown. ${unread.unknownReason}`;
    return { ...joined, unknownReason: reason, lastGoodAt: unread.lastGoodAt };
  }

  /** Those that a shared resource belongs to, or some of its resources do. */
  affected(unit: ServiceRef, resources?: readonly (string | undefined)[]): Affected {
    const all = this.#fleet.belonging.affectedBy(unit, resources);
    const services = all.filter(this.#reader.sees).map(({ provider, id, name }) => ({ provider, id, name }));
    return { services, hasOthers: services.length < all.length || undefined };
  }

  #keysOfServices(unit: ServiceRef): string[] {
    return [...this.#fleet.belonging.servicesOf(unit)].filter(this.#reader.sees).map(serviceKey);
  }

  #sharedRow(row: FleetRow): FleetRow {
    const belongsTo = this.#keysOfServices(row);
    if (belongsTo.length === 0) return row;
    const hasRow = (service: ServiceReport): boolean => this.#reader.sees(service) && this.#fleet.isScanned(service);
    const isShownElsewhere = this.#fleet.belonging.isShownElsewhere(row, hasRow) || undefined;
    return { ...row, belongsTo, isShownElsewhere };
  }

  #serviceRow(row: FleetRow): FleetRow {
    const troubled = this.#troubled(row);
    if (troubled.length === 0) return row;
    const seen = this.#seenAmong(troubled);
    const severities = new Set([...row.severities, ...seen.flatMap(({ change }) => change?.severity ?? [])]);
    return {
      ...row,
      ...this.statusOf(row, row),
      severities: SEVERITIES.filter((severity) => severities.has(severity)),
      shared: seen[0] && { worst: { ...seen[0], resources: undefined }, count: seen.length },
    };
  }

  #troubled(service: ServiceRef): Share[] {
    const shares = this.#fleet.belonging.sharesOf(service);
    return shares.filter((share) => this.#needsAttention(share.whole) && needsAttention(this.#viewOf(share)));
  }

  #seenAmong(shares: readonly Share[]): SharedView[] {
    return shares
      .filter(({ whole }) => this.#reader.sees(whole))
      .map(this.#viewOf)
      .sort(mostPressingFirst);
  }

  #draw({ whole, part }: Share): SharedView {
    const row = this.#fleet.rows.get(serviceKey(whole));
    const own = part();
    const keys = own.resources.map(({ key }) => key);
    const episodes = keys.flatMap((key) => this.#episodesOf.get(key) ?? []);
    const status = { ...sharedStatusOf(own, episodes), resources: own === whole ? undefined : keys };
    if (!row) return { ...status, isAwaited: true, unknownReason: NOT_READ_YET };
    const { lastGoodAt, offer, episode } = row;
    // The row's button mends the row's worst problem, which may be another service's.
    const isSameTrouble = status.change && status.problemCount === row.problemCount && status.summary === row.summary;
    return {
      ...status,
      ...(row.isStale && { verdicts: UNKNOWN_VERDICTS }),
      ...(isSameTrouble && { offer, episode }),
      unknownReason: row.isStale || isPartlyUnknown(own, status) ? row.unknownReason : undefined,
      lastGoodAt,
      readOnlyReason: this.#reader.whyReadOnly(whole) ?? row.readOnlyReason,
    };
  }
}

function isPartlyUnknown({ resources }: ServiceReport, { verdicts }: SharedView): boolean {
  return verdicts.matchesState === 'unknown' || resources.some(({ status }) => status === 'unknown');
}

// What a CDN's folder supplies, and the provider that the kit makes of it.

import type { Unmanaged } from '../../core/diff/report.ts';
import type { Answers } from '../../http/error-rules.ts';
import type { Endpoint, Writer } from '../../http/gateway.ts';
import type { ConnectionContext, ManagedService, Provider, RepairPlanner, Settled } from '../provider.ts';
import { apisOf } from './apis.ts';
import { type Spelt, speltBy } from './codegen/spelt.ts';
import type { Family } from './family.ts';
import { type Hazards, planRules } from './hazards/check-plan.ts';
import type { Kinds } from './kinds.ts';
import { connect } from './read/account.ts';
import type { ContentsSource } from './read/contents.ts';
import { describe } from './read/describe.ts';
import type { AccountReader, Diagnose, History, ReadContext } from './read/reader.ts';
import type { TurnRules } from './read/turns.ts';
import type { RepairDriver } from './repair/driver.ts';
import { tiesOf } from './ties.ts';
import type { ServiceRead } from './write/driver.ts';
import type { Op, WriteContext } from './write/ops.ts';
import type { OwnTargets } from './write/versionless/plain.ts';

export interface Named {
  name?: string;
}

/** `Live` is the object that a service is, as the API gives it. What it shares with `Provider` is passed on. */
export interface Cdn<Live extends Named>
  extends Omit<Provider, keyof Kinds | 'describe' | 'tiesOf' | 'connect' | keyof Spelt | 'review' | 'repair'> {
  kinds: Kinds;
  /** People know a service by its name in state. `liveName` is for one that state does not name. */
  describe(service: ManagedService, liveName?: string): ReturnType<Provider['describe']>;
  /** Throws a `Failure` that names the variable to set when the credentials are missing or malformed. */
  endpoint(connection: ConnectionContext): Endpoint;
  answers: Answers;
  /** For an account that is listed by parts: the one that holds a service. */
  scopeOf?(service: ManagedService): string | undefined;
  reader(context: ReadContext): AccountReader<Live>;
  /** For an API whose limits are too tight for the usual ones. */
  turns?: TurnRules;
  diagnose: Diagnose;
  history?: History;
  /** What a service holds that no state manages, so that its changes go on the timeline. */
  contents?(service: ManagedService): ContentsSource[];
  /** What an unmanaged object holds that has resources of its own, so that they are imported with it. */
  importedWith?(object: Unmanaged, context: ReadContext): Promise<Unmanaged[]>;
  /** The code that keeps live values, where the tables alone do not give it. */
  keepLive?: Provider['keepLive'];
  hazards: Hazards;
  families?: readonly Family[];
  /** Left out, it is read-only. Its plain resources need none of these, only a `write` in their rows. */
  writes?: {
    driver?: RepairDriver<unknown>;
    /** What it keeps outside versions and writes in a way of its own. */
    targets?: OwnTargets;
    /** Why the repair credentials cannot write, where the CDN says so beforehand. */
    blocker?(writer: Writer): Promise<string | undefined>;
    ops?(context: WriteContext & { origin: string }): Readonly<Record<string, Op>>;
  };
}

export function defineCdn<Live extends Named>(cdn: Cdn<Live>): Provider & Pick<Kinds, 'table' | 'of'> {
  const { pools, families = [] } = cdn;
  const kinds = families.reduce((all, family) => all.with(family.kinds), cdn.kinds);
  const apis = apisOf(cdn);
  const rules = [...cdn.hazards.rules, ...families.flatMap(({ hazards = [] }) => hazards)];
  const plannerFor = ({ resources }: Settled): RepairPlanner => apis.of(resources).planner;
  return {
    ...cdn,
    ...kinds,
    ...speltBy((keeping) => apis.of([keeping.resource]).keepLive(keeping), kinds),
    repair: cdn.writes && {
      offers: (settled) => plannerFor(settled).offers(settled),
      plan: (settled, offer, selection) => plannerFor(settled).plan(settled, offer, selection),
      undo: (settled, repair) => plannerFor(settled).undo(settled, repair),
    },
    pools:
      pools &&
      (({ own, service }: ServiceRead, settled) =>
        own === undefined || apis.of(service.resources).family ? undefined : pools(own, settled)),
    review: planRules(kinds, { ...cdn.hazards, rules }),
    describe: (service) => describe(apis.of(service.resources), service),
    tiesOf: (service) => tiesOf(apis.of(service.resources), service),
    connect: (connection) => connect(cdn, apis, connection),
  };
}

// What a CDN's folder supplies, and the provider that the kit makes of it.

import { keepByTable } from '../../core/codegen/members.ts';
import type { Answers } from '../../http/error-rules.ts';
import type { Endpoint, Writer } from '../../http/gateway.ts';
import type { ConnectionContext, ManagedService, Provider } from '../provider.ts';
import { codeChangesWith } from './codegen/code-changes.ts';
import { type Hazards, planRules } from './hazards/check-plan.ts';
import type { Kinds } from './kinds.ts';
import { connect } from './read/account.ts';
import { describe } from './read/describe.ts';
import type { AccountReader, Diagnose, History, ReadContext } from './read/reader.ts';
import type { TurnRules } from './read/turns.ts';
import type { RepairDriver } from './repair/driver.ts';
import { plannerOf } from './repair/planner.ts';
import { type ServiceRead, withVersionless } from './write/driver.ts';
import type { Op, WriteContext } from './write/ops.ts';
import { type OwnTargets, targetsOf } from './write/versionless/plain.ts';

export interface Named {
  name?: string;
}

/** `Live` is the object that a service is, as the API gives it. What it shares with `Provider` is passed on. */
export interface Cdn<Live extends Named>
  extends Omit<Provider, keyof Kinds | 'describe' | 'connect' | 'keepLive' | 'review' | 'repair'> {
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
  /** The code that keeps live values, where the tables alone do not give it. */
  keepLive?: Provider['keepLive'];
  hazards: Hazards;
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

export function defineCdn<Live extends Named>(cdn: Cdn<Live>): Provider {
  const { kinds, answers, writes, pools, keepLive = keepByTable } = cdn;
  const targets = targetsOf(kinds, answers, writes?.targets);
  const codeChanges = codeChangesWith(keepLive, kinds);
  return {
    ...cdn,
    ...kinds,
    keepLive,
    repair: writes && plannerOf(withVersionless(writes.driver, { targets, kinds, codeChanges })),
    pools: pools && (({ own }: ServiceRead, settled) => (own === undefined ? undefined : pools(own, settled))),
    review: planRules(kinds, cdn.hazards),
    describe: (service) => describe(cdn, service),
    connect: (connection) => connect(cdn, targets, connection),
  };
}

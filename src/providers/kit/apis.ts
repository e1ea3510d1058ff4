// A CDN's main API and those of its families, in one form, so that the kit has one way to read and repair each.

import { keepByTable } from '../../core/codegen/members.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider, RepairPlanner } from '../provider.ts';
import type { Cdn, Named } from './cdn.ts';
import { codeChangesWith } from './codegen/code-changes.ts';
import type { Family } from './family.ts';
import { defineKinds, type Kinds } from './kinds.ts';
import type { AccountReader, ReadContext, ServiceReader } from './read/reader.ts';
import { plannerOf } from './repair/planner.ts';
import { withVersionless } from './write/driver.ts';
import { targetsOf } from './write/versionless/plain.ts';
import type { Targets } from './write/versionless/target.ts';

/** Undefined for a family that has only plain kinds. */
export type AnyReader = ServiceReader<Named> | undefined;

export interface Api<Reader extends AnyReader = AnyReader>
  extends Pick<Cdn<Named>, 'name' | 'label' | 'kinds' | 'answers' | 'turns' | 'history' | 'writes' | 'scopeOf'>,
    Partial<Pick<Cdn<Named>, 'describe' | 'contents' | 'importedWith'>> {
  /** Absent for the main one. */
  family?: Family;
  reader(context: ReadContext): Reader;
  /** Whether all of its kinds are plain. */
  isPlain?: boolean;
  keepLive: Provider['keepLive'];
  targets: Targets;
  planner: RepairPlanner;
}

export interface Apis {
  main: Api<AccountReader<Named>>;
  families: readonly Api[];
  /** The one that a service's resources belong to. */
  of(resources: readonly Resource[]): Api;
}

export function apisOf<Live extends Named>(cdn: Cdn<Live>): Apis {
  const { name, label } = cdn;
  const main = apiOf(cdn, cdn.kinds);
  const families = (cdn.families ?? []).map((family) => {
    const reader = (context: ReadContext): AnyReader => family.reader?.(context);
    return apiOf({ ...family, name, label, family, reader, isPlain: !family.reader }, defineKinds(family.kinds));
  });
  return { main, families, of: ([first]) => (first && families.find(({ kinds }) => kinds.of(first))) ?? main };
}

type Supplied<Reader extends AnyReader> = Omit<Api<Reader>, 'kinds' | 'keepLive' | 'targets' | 'planner'> &
  Pick<Family, 'keepLive'>;

function apiOf<Reader extends AnyReader>(supplied: Supplied<Reader>, kinds: Kinds): Api<Reader> {
  const { answers, writes, keepLive = keepByTable } = supplied;
  const targets = targetsOf(kinds, answers, writes?.targets);
  const codeChanges = codeChangesWith(keepLive, kinds);
  const planner = plannerOf(withVersionless(writes?.driver, { targets, kinds, codeChanges }));
  return { ...supplied, kinds, keepLive, targets, planner };
}

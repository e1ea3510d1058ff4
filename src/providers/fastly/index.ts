import { SECOND } from '../../core/time/clock.ts';
import { defineCdn } from '../kit/cdn.ts';
import { fastlyEndpoint } from './api/endpoint.ts';
import { ANSWERS } from './api/errors.ts';
import { keepLive } from './codegen/index.ts';
import { FAMILIES } from './families.ts';
import { FIRST_RELEASE } from './first-release.ts';
import { HAZARDS } from './hazards/index.ts';
import { contentsOf } from './history/contents.ts';
import { PAST_VERSIONS } from './history/past-versions.ts';
import { records } from './history/records.ts';
import { describe } from './kinds/index.ts';
import { FASTLY_KINDS } from './kinds/table.ts';
import { diagnose, writeBlocker } from './read/diagnose.ts';
import { importedWith } from './read/imported-with.ts';
import { reader } from './read/index.ts';
import { poolsIn, REPAIR } from './repair/index.ts';
import { opsFor } from './repair/ops.ts';
import { TARGETS } from './repair/versionless/targets.ts';
import { SETTINGS } from './settings.ts';

export const fastly = defineCdn({
  name: 'fastly',
  label: 'Fastly',
  capabilities: { recordsWhoActivated: true },
  intervalMs: 15 * SECOND,
  settings: SETTINGS,
  firstRelease: FIRST_RELEASE,
  kinds: FASTLY_KINDS,
  keepLive,
  hazards: HAZARDS,
  families: FAMILIES,
  pools: poolsIn,
  describe,
  endpoint: ({ environment }) => fastlyEndpoint(environment),
  answers: ANSWERS,
  reader,
  diagnose,
  contents: contentsOf,
  importedWith,
  history: { records, versions: PAST_VERSIONS },
  writes: { driver: REPAIR, targets: TARGETS, blocker: writeBlocker, ops: opsFor },
});

import { MINUTE } from '../../core/time/clock.ts';
import { defineCdn } from '../kit/cdn.ts';
import { kindOf } from './api/client.ts';
import { akamaiEndpoint } from './api/endpoint.ts';
import { ANSWERS } from './api/errors.ts';
import { keepLive } from './codegen/index.ts';
import { FAMILIES } from './families.ts';
import { FIRST_RELEASE } from './first-release.ts';
import { HAZARDS } from './hazards/index.ts';
import { PAST_VERSIONS } from './history/past-versions.ts';
import { records } from './history/records.ts';
import { describe } from './kinds/index.ts';
import { AKAMAI_KINDS } from './kinds/table.ts';
import { diagnose, writeBlocker } from './read/diagnose.ts';
import { reader, TURNS } from './read/index.ts';
import { REPAIR } from './repair/index.ts';
import { opsFor } from './repair/ops.ts';
import { lostShareIn, SETTINGS } from './settings.ts';

export const akamai = defineCdn({
  name: 'akamai',
  label: 'Akamai',
  capabilities: { recordsWhoActivated: false, stagingIntent: { network: 'STAGING' } },
  intervalMs: MINUTE,
  settings: SETTINGS,
  firstRelease: FIRST_RELEASE,
  kinds: AKAMAI_KINDS,
  // The schemas know these without their first word.
  answerFields: () => ['Id', 'Name', 'Type', 'Version'].flatMap((name) => [`property${name}`, `include${name}`]),
  keepLive,
  hazards: HAZARDS,
  families: FAMILIES,
  describe,
  isReadWithOthers: ({ id }) => kindOf(id) === 'includes',
  endpoint: (connection) => {
    // A share that is not valid is the connection's fault, and not each property's.
    const endpoint = akamaiEndpoint(connection);
    lostShareIn(connection.environment);
    return endpoint;
  },
  answers: ANSWERS,
  reader,
  turns: TURNS,
  diagnose,
  history: { records, versions: PAST_VERSIONS },
  writes: { driver: REPAIR, blocker: writeBlocker, ops: opsFor },
});

import { MINUTE } from '../../core/time/clock.ts';
import { defineCdn } from '../kit/cdn.ts';
import { ArmClient } from './api/client.ts';
import { azureEndpoint } from './api/endpoint.ts';
import { ANSWERS } from './api/errors.ts';
import { keepLive } from './codegen/index.ts';
import { armNames } from './fields/layouts.ts';
import { FIRST_RELEASE } from './first-release.ts';
import { HAZARDS } from './hazards/index.ts';
import { records } from './history/records.ts';
import { describe, overlaidFields } from './kinds/declared.ts';
import { AZURE_KINDS } from './kinds/table.ts';
import { diagnose, reader, subscriptionIn } from './read/index.ts';
import { REPAIR } from './repair/index.ts';
import { opsFor } from './repair/ops.ts';
import { SETTINGS } from './settings.ts';

export const azure = defineCdn({
  name: 'azure',
  label: 'Front Door',
  capabilities: { recordsWhoActivated: true },
  intervalMs: MINUTE,
  settings: SETTINGS,
  firstRelease: FIRST_RELEASE,
  kinds: AZURE_KINDS,
  answerFields: armNames,
  keepLive,
  overlaidFields,
  hazards: HAZARDS,
  describe,
  endpoint: azureEndpoint,
  answers: ANSWERS,
  scopeOf: subscriptionIn,
  reader,
  diagnose,
  history: { records },
  // Locks, policies and deny assignments all have a say, so only a write can tell whether it is blocked.
  writes: {
    driver: REPAIR,
    ops: (context) => opsFor(context, new ArmClient(context.writer, context.origin), context.clock),
  },
});

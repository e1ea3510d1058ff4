import { MINUTE } from '../../core/time/clock.ts';
import { defineCdn } from '../kit/cdn.ts';
import { azureEndpoint } from './api/endpoint.ts';
import { keepLive } from './codegen/index.ts';
import { armNames } from './fields/names.ts';
import { HAZARDS } from './hazards/index.ts';
import { describe } from './kinds/declared.ts';
import { AZURE_KINDS } from './kinds/table.ts';
import { AzureAccount } from './read/account.ts';
import { REPAIR } from './repair/index.ts';
import { SETTINGS } from './settings.ts';

export const azure = defineCdn({
  name: 'azure',
  label: 'Front Door',
  capabilities: { recordsWhoActivated: true, canUndoSwitchOn: true },
  intervalMs: MINUTE,
  settings: SETTINGS,
  kinds: AZURE_KINDS,
  answerFields: armNames,
  keepLive,
  hazards: HAZARDS,
  repair: REPAIR,
  describe,
  connect: (surroundings) => new AzureAccount(azureEndpoint(surroundings), surroundings),
});

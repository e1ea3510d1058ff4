import { MINUTE } from '../../core/time/clock.ts';
import type { Provider } from '../provider.ts';
import { azureEndpoint } from './api/endpoint.ts';
import { importable, keepLive } from './codegen/index.ts';
import { armNames } from './fields/names.ts';
import { PLAN_RULES } from './hazards/index.ts';
import { describe, groupByService, tableOf } from './kinds/declared.ts';
import { recognise } from './kinds/index.ts';
import { NOT_LIVE } from './kinds/not-live.ts';
import { bridged } from './kinds/pulumi.ts';
import { AzureAccount } from './read/account.ts';
import { REPAIR } from './repair/index.ts';
import { SETTINGS } from './settings.ts';

export const azure: Provider = {
  name: 'azure',
  label: 'Front Door',
  intervalMs: MINUTE,
  settings: SETTINGS,
  recognise,
  bridged,
  notLive: NOT_LIVE,
  group: groupByService,
  tableOf,
  answerFields: armNames,
  keepLive,
  importable,
  review: PLAN_RULES,
  repair: REPAIR,
  describe,
  connect: (surroundings) => new AzureAccount(azureEndpoint(surroundings), surroundings),
};

import { MINUTE } from '../../core/time/clock.ts';
import type { Provider } from '../provider.ts';
import { AzureAccount } from './account.ts';
import { azureEndpoint } from './api/endpoint.ts';
import { importable, keepLive } from './code/index.ts';
import { armNames } from './fields/names.ts';
import { PLAN_RULES } from './hazards/index.ts';
import { NOT_LIVE } from './not-live.ts';
import { SETTINGS } from './settings.ts';
import { describe, groupByService, tableOf } from './state/declared.ts';
import { bridged } from './state/pulumi.ts';
import { recognise } from './state/recognise.ts';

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
  describe,
  connect: (surroundings) => new AzureAccount(azureEndpoint(surroundings), surroundings),
};

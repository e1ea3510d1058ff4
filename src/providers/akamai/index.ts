import { MINUTE } from '../../core/time/clock.ts';
import { Gateway } from '../../http/gateway.ts';
import { defineCdn } from '../kit/cdn.ts';
import { akamaiEndpoint } from './api/endpoint.ts';
import { keepLive } from './codegen/index.ts';
import { HAZARDS } from './hazards/index.ts';
import { describe } from './kinds/index.ts';
import { AKAMAI_KINDS } from './kinds/table.ts';
import { AkamaiAccount } from './read/account.ts';
import { REPAIR } from './repair/index.ts';
import { lostShareIn, SETTINGS } from './settings.ts';

export const akamai = defineCdn({
  name: 'akamai',
  label: 'Akamai',
  capabilities: { recordsWhoActivated: false, canUndoSwitchOn: false, stagingIntent: { network: 'STAGING' } },
  intervalMs: MINUTE,
  settings: SETTINGS,
  kinds: AKAMAI_KINDS,
  // The schemas know these without their first word.
  answerFields: () => ['Id', 'Name', 'Type', 'Version'].flatMap((name) => [`property${name}`, `include${name}`]),
  keepLive,
  hazards: HAZARDS,
  repair: REPAIR,
  describe,
  connect: (surroundings) => {
    const { environment, transport } = surroundings;
    const gateway = new Gateway(akamaiEndpoint(surroundings), transport);
    return new AkamaiAccount(gateway, surroundings, lostShareIn(environment));
  },
});

import { type ProfileIds, profileIds } from '../azure/ids.ts';
import type { AzureSimulator } from '../azure/simulator.ts';
import { profileResources } from '../azure/terraform.ts';
import type { Clock } from '../clock.ts';
import { identifier } from '../shared/state-document.ts';
import { portalProfile } from './azure-profiles.ts';
import { about, at, DAY, days, decided, type ScriptEntry } from './script.ts';
import { StateFile } from './state-file.ts';

const PROFILES = {
  loyalty: { host: 'rewards', regions: ['westeurope', 'northeurope'], ageInDays: 240, state: 'production' },
  'gift-cards': { host: 'gifts', regions: ['westeurope', 'swedencentral'], ageInDays: 180, state: 'production' },
  'box-office': { host: 'boxoffice', regions: ['westeurope'], ageInDays: 130, state: 'production' },
  'bookings-staging': { host: 'book.staging', regions: ['westeurope'], ageInDays: 20, state: 'staging' },
  intranet: { host: 'intranet', regions: ['westeurope'], ageInDays: 310, state: 'internal' },
} as const;

type Name = keyof typeof PROFILES;

const idsOf = (name: Name): ProfileIds => profileIds(name, `rg-${name}`);
const on = (name: Name, entries: ScriptEntry[]): ScriptEntry[] => about('azure', idsOf(name).id.toLowerCase(), entries);

/** The smaller profiles on Front Door, each one web application in a resource group of its own. */
export class Portals {
  readonly states: Readonly<Record<(typeof PROFILES)[Name]['state'], StateFile>>;
  readonly #azure: AzureSimulator;

  constructor(azure: AzureSimulator, clock: Clock) {
    this.states = {
      production: new StateFile('portals.tfstate', '0c7e52a9-d1f4-4863-8b05-6a9f3e27c1d8', clock),
      staging: new StateFile('staging-portals.tfstate', '94b6d8f1-07ac-4e35-a2c9-7f15b83d60e2', clock),
      internal: new StateFile('internal-portals.tfstate', '3fa85c27-b960-41de-9c74-e2d01b6f8a53', clock),
    };
    this.#azure = azure;
  }

  /** How the account came to be, counted back from the moment the world is created. */
  history(): ScriptEntry[] {
    return (Object.keys(PROFILES) as Name[]).map((name, index) => ({
      minutesAgo: PROFILES[name].ageInDays * DAY + index * 83,
      play: () => this.#create(name),
    }));
  }

  story(): ScriptEntry[] {
    return [
      ...on('loyalty', this.#forgottenMaintenance()),
      ...on('intranet', this.#lostAccess()),
      ...on('gift-cards', this.#heldMigration()),
    ];
  }

  #forgottenMaintenance(): ScriptEntry[] {
    const priya = this.#azure.account.as('priya@example.com');
    const reason = 'Maintenance in North Europe ended last night.';
    return [
      at(days(17, 1), 20, () =>
        priya.update(idsOf('loyalty').origin('app', 'northeurope'), { enabledState: 'Disabled' }),
      ),
      decided(days(16, 4), 5, { kind: 'repair', offer: 'restore', by: 'Marco', reason }),
    ];
  }

  /** A review of access takes Driftline's role on one resource group away for most of a day. */
  #lostAccess(): ScriptEntry[] {
    const error = { code: 'AuthorizationFailed', message: 'The client may not read this resource group.' };
    const reads = this.#azure.faults.on({ method: 'GET', path: /\/resourcegroups\/rg-intranet\//i });
    let restore: (() => void) | undefined;
    return [
      at(days(9, 2), 10, () => {
        restore = reads.respond(403, { body: { error } });
      }),
      at(days(8, 7), 25, () => restore?.()),
    ];
  }

  #heldMigration(): ScriptEntry[] {
    const dana = this.#azure.account.as('dana@example.com');
    const reason = 'Moving to Sweden Central in steps. The code follows once all traffic is there.';
    return [
      at(days(5, 4), 50, () => dana.update(idsOf('gift-cards').origin('app', 'westeurope'), { weight: 200 })),
      decided(days(5, 4), 25, { kind: 'hold', by: 'Dana', reason, days: 9 }),
    ];
  }

  #create(name: Name): void {
    const account = this.#azure.account.as('terraform-ci');
    const { host, regions, state } = PROFILES[name];
    const { id } = account.createProfile(portalProfile({ name, host, regions, environment: state }));
    this.states[state].record(id, profileResources(account, id, { module: `module.${identifier(name)}` }));
  }
}

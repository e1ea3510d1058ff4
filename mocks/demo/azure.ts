import type { Account } from '../azure/console/account.ts';
import { references } from '../azure/console/declarations.ts';
import { profileIds } from '../azure/ids.ts';
import { associationResource, overlayResource, profileResources, resourceOf } from '../azure/terraform.ts';
import type { Clock } from '../clock.ts';
import { BOOKINGS_WAF, bookingsProfile, PARTNERS_PROFILE } from './azure-profiles.ts';
import { about, at, DAY, type ScriptEntry } from './script.ts';
import { StateFile } from './state-file.ts';

export const BOOKINGS = profileIds('bookings', 'rg-bookings');
export const PARTNERS = profileIds('partner-portal', 'rg-partners');

/** Two profiles on Azure Front Door, and the pipeline that applies them. */
export class FrontDoor {
  readonly state: StateFile;
  readonly #account: Account;
  readonly #pipeline: Account;

  constructor(account: Account, clock: Clock) {
    this.state = new StateFile('front-door.tfstate', '8d41f0b2-6c7e-4395-a1d8-5f2c90e7b643', clock);
    this.#account = account;
    this.#pipeline = account.as('terraform-ci');
  }

  /** How the account came to be, counted back from the moment the world is created. */
  history(): ScriptEntry[] {
    return [
      { minutesAgo: 58 * DAY + 140, play: () => this.#createPartners() },
      { minutesAgo: 2 * DAY + 310, play: () => this.#createBookings() },
    ];
  }

  /** The last 24 hours. Nobody touches the partner portal. */
  story(): ScriptEntry[] {
    const marco = this.#account.as('marco@example.com');
    return about('azure', BOOKINGS.id.toLowerCase(), [
      at(1, 10, () => marco.update(BOOKINGS.origin('web', 'northeurope'), { weight: 50 })),
      // The service refuses a route with no domain, so the default one goes on in the same write.
      at(1, 2, () =>
        marco.update(BOOKINGS.route('bookings', 'api'), { customDomains: [], linkToDefaultDomain: 'Enabled' }),
      ),
    ]);
  }

  #createBookings(): void {
    const account = this.#pipeline;
    const placement = { module: 'module.bookings' };
    const waf = account.createWafPolicy(BOOKINGS_WAF);
    account.createProfile(bookingsProfile(waf));
    this.state.record(BOOKINGS.id, [
      ...profileResources(account, BOOKINGS.id, placement),
      resourceOf(account, waf, placement),
      ...['book', 'api'].map((name) => associationResource(account, BOOKINGS.domain(name), placement)),
    ]);
  }

  /** The route is recorded on its default domain. An overlay then moves it to its own, with ids in lower case. */
  #createPartners(): void {
    const account = this.#pipeline;
    const placement = { module: 'module.partners' };
    account.createProfile(PARTNERS_PROFILE);
    const resources = profileResources(account, PARTNERS.id, placement);

    const route = PARTNERS.route('partners', 'portal');
    const customDomains = references(PARTNERS.domain('partners').toLowerCase());
    const body = { properties: { customDomains, linkToDefaultDomain: 'Disabled' } };
    account.patch(route, body);
    account.update(route, {
      originGroup: { id: PARTNERS.originGroup('App').toLowerCase() },
      ruleSets: references(PARTNERS.ruleSet('Hardening').toLowerCase()),
    });
    this.state.record(PARTNERS.id, [...resources, overlayResource(route, body, { ...placement, name: 'own_domain' })]);
  }
}

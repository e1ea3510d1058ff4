import { careers, checkoutBlue, downloads, fonts, handbook, mobileApi, recommendations } from './fleet/apps.ts';
import { shopUs } from './fleet/commerce.ts';
import { at, days, decided, type ScriptEntry } from './script.ts';
import { on, type Team } from './team.ts';

/** The weeks on Fastly before the last day. Each service shows one way in which drift can go. */
export function month(team: Team): ScriptEntry[] {
  return [
    ...on(shopUs, revertedHotfix(team)),
    ...on(mobileApi, caughtMidApply(team)),
    ...on(checkoutBlue, retiredToStandby(team)),
    ...on(downloads, shortOutage(team)),
    ...on(careers, absorbedThenAccepted(team)),
    ...on(handbook, stillAbsorbed(team)),
    ...on(recommendations, ignoredWeights(team)),
    ...on(fonts, [at(days(11, 4), 20, () => team.release(fonts, { http3: true }))]),
  ];
}

function revertedHotfix({ dana }: Team): ScriptEntry[] {
  const { id } = shopUs.declaration;
  const hotfix = { settings: { default_ttl: 30 }, backend: [{ name: 'storefront', max_conn: 600 }] };
  return [
    at(days(28, 6), 40, () => dana.change(id, hotfix, 'INC-361 storefront out of connections')),
    at(days(25, 20), 10, () => dana.activate(id, shopUs.version)),
  ];
}

/** A scan falls between the activation and the writing of state. */
function caughtMidApply(team: Team): ScriptEntry[] {
  const state = team.states.apps;
  return [
    at(days(24, 2), 16, () => {
      state.lockedBy = 'Terraform CI';
      team.pipeline.change(mobileApi.declaration.id, { backend: [{ name: 'gateway', first_byte_timeout: 20_000 }] });
    }),
    at(days(24, 2), 13, () => {
      team.record(mobileApi);
      state.lockedBy = undefined;
    }),
  ];
}

function retiredToStandby({ priya }: Team): ScriptEntry[] {
  const reason = 'The new checkout has taken all traffic. Keep this one to go back to.';
  return [
    decided(days(21, 5), 30, { kind: 'standby', by: 'Priya', reason }),
    at(days(21, 5), 22, () => priya.deactivate(checkoutBlue.declaration.id)),
  ];
}

function shortOutage({ marco }: Team): ScriptEntry[] {
  return [
    at(days(18, 9), 48, () => marco.deactivate(downloads.declaration.id)),
    decided(days(18, 9), 37, {
      kind: 'repair',
      offer: 'activate',
      by: 'Dana',
      reason: 'Switched off by mistake while clearing out old services.',
    }),
  ];
}

function absorbedThenAccepted(team: Team): ScriptEntry[] {
  const reason = 'Vacancies change daily. The shorter lifetime is in the code now.';
  return [
    at(days(16, 3), 5, () =>
      team.marco.change(
        careers.declaration.id,
        { settings: { default_ttl: 600 } },
        'Filled vacancies stay up too long',
      ),
    ),
    at(days(14, 7), 0, () => team.record(careers)),
    decided(days(12, 1), 45, { kind: 'accept', by: 'Marco', reason }),
  ];
}

/** A refresh has copied it into state, so no plan will ever show it. */
function stillAbsorbed(team: Team): ScriptEntry[] {
  const backend = [{ name: 'origin', connect_timeout: 5000 }];
  return [
    at(days(7, 2), 35, () =>
      team.dana.change(handbook.declaration.id, { backend }, 'INC-384 timeouts after the wiki moved'),
    ),
    at(days(6, 7), 0, () => team.record(handbook)),
  ];
}

function ignoredWeights({ pipeline }: Team): ScriptEntry[] {
  const backend = [
    { name: 'stable', weight: 70 },
    { name: 'candidate', weight: 30 },
  ];
  return [
    at(days(3, 8), 12, () => pipeline.as('Traffic controller').change(recommendations.declaration.id, { backend })),
  ];
}

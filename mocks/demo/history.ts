import type { VersionDeclaration } from '../fastly/console/declarations.ts';
import { firewallHistory } from './firewall.ts';
import { APPS } from './fleet/apps.ts';
import { checkout, shopEu, shopStaging, shopUs } from './fleet/commerce.ts';
import { edgeAuth, images, publicApi, search } from './fleet/platform.ts';
import { blog, docs, helpCentre, previews, unmanaged, www } from './fleet/websites.ts';
import { DAY, inOrder, type ScriptEntry } from './script.ts';
import type { DemoService, Team } from './team.ts';

const FLEET = [
  shopEu,
  shopUs,
  shopStaging,
  checkout,
  publicApi,
  search,
  images,
  edgeAuth,
  www,
  docs,
  blog,
  helpCentre,
  ...APPS,
  ...previews,
  ...unmanaged,
];

/** How the account came to be, counted back from the moment the world is created. */
export function history(team: Team): ScriptEntry[] {
  return inOrder([
    ...FLEET.flatMap((service) => releases(team, service)),
    { minutesAgo: 2 * DAY + 130, play: () => deployFirewall(team) },
    firewallHistory(team),
    { minutesAgo: DAY + 45, play: () => preparePendingDraft(team) },
  ]);
}

/** Spreads a service's versions over its life, each at another time of day. */
function releases(team: Team, service: DemoService): ScriptEntry[] {
  const { ageInDays, version: count } = service;
  return Array.from({ length: count }, (_, index) => ({
    minutesAgo: Math.ceil((ageInDays * (count - index)) / count) * DAY + ((ageInDays + index * 97) % 480),
    play: () => {
      if (index === 0) team.create(service);
      else team.ownerOf(service).change(service.declaration.id, routineChange(service, index + 1));
      // Nothing reads a state from before the script, so only the last is written.
      if (index === count - 1) team.record(service);
    },
  }));
}

function routineChange({ declaration }: DemoService, version: number): VersionDeclaration {
  if (declaration.package) return { package: { ...declaration.package, source: `release ${version}` } };
  return {
    header: [{ name: 'release', type: 'request', action: 'set', dst: 'http.X-Edge-Release', src: `"${version}"` }],
  };
}

/** Fastly's Next-Gen WAF adds objects of its own, which Terraform knows nothing of. */
function deployFirewall({ priya }: Team): void {
  priya.change(checkout.declaration.id, {
    dictionary: [{ name: 'Edge_Security', items: { Enabled: '100' } }],
    snippet: (['init', 'miss', 'pass', 'deliver'] as const).map((type) => ({
      name: `ngwaf_config_${type}`,
      type,
      dynamic: true,
      priority: 9000,
      content: '# Managed by the Next-Gen WAF\n',
    })),
  });
}

function preparePendingDraft(team: Team): void {
  team.pipeline.draft(shopStaging.declaration.id, { settings: { default_ttl: 900 } });
  team.record(shopStaging);
}

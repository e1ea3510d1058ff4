import { when } from '../fastly/ngwaf/console.ts';
import { wafResource } from '../fastly/ngwaf/terraform.ts';
import { idFrom } from '../fastly/store.ts';
import { mobileApi } from './fleet/apps.ts';
import { shopUs } from './fleet/commerce.ts';
import { edgeAuth } from './fleet/platform.ts';
import { about, at, DAY, type ScriptEntry } from './script.ts';
import type { Team } from './team.ts';

const WORKSPACE = { name: 'workspaces', id: idFrom('demo workspace') } as const;
const PROTECTED = [shopUs, mobileApi, edgeAuth];

/** One Next-Gen WAF workspace comes to protect three services, before the script begins. */
export function firewallHistory(team: Team): ScriptEntry {
  return { minutesAgo: DAY + 200, play: () => deploy(team) };
}

/** Priya stops it blocking while she looks into a false alarm, and forgets. */
export function firewallStory({ priya }: Team): ScriptEntry[] {
  return about('fastly', WORKSPACE.id, [at(2, 35, () => priya.waf.change(WORKSPACE, { mode: 'log' }))]);
}

function deploy(team: Team): void {
  const { waf } = team.pipeline;
  const { id } = WORKSPACE;
  const attack_signal_thresholds = { one_minute: 50, ten_minutes: 350, one_hour: 1800 };
  const objects = {
    production: waf.createWorkspace('production-waf', { description: 'Shop and APIs', attack_signal_thresholds }, id),
    card_testers: waf.create('lists', id, {
      name: 'Card testers',
      type: 'ip',
      entries: ['192.0.2.0/24', '203.0.113.66'],
    }),
    block_card_testers: waf.create('rules', id, {
      type: 'request',
      description: 'Block card testers',
      enabled: true,
      conditions: [when('ip', 'site.card-testers', 'in_list'), when('method', 'POST')],
      actions: [{ type: 'block' }],
    }),
  };
  team.states.prod.record(
    id,
    Object.entries(objects).map(([name, ref]) => wafResource(waf, ref, { module: 'module.waf', name })),
  );
  for (const service of PROTECTED) {
    team.pipeline.enableProduct(service.declaration.id, 'ngwaf', { workspace_id: id });
    team.record(service);
  }
}

import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import { quoted } from '../../../core/text/words.ts';
import { keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { type Existing, type HazardRule, onDestroy } from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { CONTENTS_LOST } from '../hazards/version.ts';
import { LISTS } from './api.ts';

export const HAZARDS: HazardRule[] = [
  onDestroy(Object.fromEntries(Object.keys(LISTS).map((kind) => [kind, []])), lostStore),
];

function lostStore({ action, before }: Existing, { all }: PlanContext): UnplacedHazard[] {
  const name = quoted(textAt(before.fields, 'name') || before.id);
  const isLinked = all.some(({ before: service }) => {
    const links = valueAt(service?.fields, 'resource_link');
    return keysAt(links).some((link) => textAt(links, link, 'resource_id') === before.id);
  });
  return [
    {
      rule: CONTENTS_LOST,
      severity: isLinked ? 'high' : 'medium',
      path: [],
      title: `${name} loses what it holds`,
      message: `The apply deletes ${name} with all that it holds${isLinked ? ', and a service is linked to it' : ''}.${action === 'replace' ? ' Its successor starts empty.' : ''}`,
      advice: 'Make the new one beside it, copy the contents, and link the service to that before you delete this one.',
    },
  ];
}

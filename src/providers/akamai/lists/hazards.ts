// A plan does not say whether a list blocks or allows, so only what is grave either way is a hazard.

import { isSameList } from '../../../core/collections.ts';
import { writes } from '../../../core/review/plan.ts';
import { checkSafeguards, type Safeguard } from '../../../core/review/safeguard.ts';
import { quoted } from '../../../core/text/words.ts';
import { keysAt, textAt, type Value } from '../../../core/value/value.ts';
import { type HazardRule, onUpdate } from '../../kit/hazards/rules.ts';
import type { ListApi } from './list-api.ts';

const hasEveryone = (entries: Value | undefined): boolean => keysAt(entries).some((entry) => entry.endsWith('/0'));
const modeOf = (list: Value | undefined): string => textAt(list, 'mode') || 'REPLACE';

function safeguardsOf({ entries, table }: ListApi): Safeguard[] {
  const ofMode: Safeguard = {
    path: ['mode'],
    rule: 'akamai/list-entries-dropped',
    severity: 'high',
    weakens: (_was, becomes) => becomes !== 'APPEND',
    title: 'A change of mode drops entries',
    effect: 'REPLACE deletes every entry that the code does not name, and REMOVE every one that it does.',
  };
  return [
    {
      path: [entries],
      rule: 'akamai/list-emptied',
      severity: 'high',
      when: (list) => modeOf(list) === 'REPLACE',
      weakens: (was, becomes) => keysAt(was).length > 0 && keysAt(becomes).length === 0,
      title: 'A list is emptied',
      effect: 'Once it is activated, it blocks or allows nobody.',
    },
    {
      path: [entries],
      rule: 'akamai/list-matches-everyone',
      severity: 'high',
      when: (list) => modeOf(list) !== 'REMOVE',
      weakens: (was, becomes) => !hasEveryone(was) && hasEveryone(becomes),
      title: 'A list matches every address',
      effect: 'Once it is activated, it blocks or allows everyone.',
    },
    ...(table.mode ? [ofMode] : []),
  ];
}

export function hazardsOf(api: ListApi): HazardRule[] {
  const { kind, noun, entries } = api;
  const safeguards = safeguardsOf(api);
  return [
    onUpdate({ [kind]: safeguards.map(({ path }) => path) }, ({ address, before, after }, { all }) => {
      const name = `${noun} ${quoted(textAt(before.fields, 'name') || before.id)}`;
      const activation = all.find(
        (one) => one.kind === `${kind}-activation` && one.before?.id === `${before.id}:PRODUCTION`,
      );
      const isEdited = !isSameList(keysAt(before.fields, entries).toSorted(), keysAt(after.fields, entries).toSorted());
      const leftWaiting = {
        rule: 'akamai/list-not-activated',
        severity: 'medium' as const,
        path: [entries],
        title: 'A list is edited and not activated',
        message: `The apply changes the entries of ${name}, and does not activate it. Production keeps the old ones.`,
        advice: `Have ${activation?.address} take its version from the list, or apply again afterwards.`,
      };
      return [
        ...checkSafeguards(safeguards, { address, name, before: before.fields, after: after.fields }),
        ...(isEdited && activation && !writes(activation) ? [leftWaiting] : []),
      ];
    }),
  ];
}

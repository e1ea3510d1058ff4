// azurerm cannot record a WAF policy's exceptions, so no plan shows one that was added in the portal.

import type { Finding } from '../../../core/diff/finding.ts';
import { quotedList } from '../../../core/text/words.ts';
import { contentHash } from '../../../core/value/json.ts';
import { keysAt, membersOf, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import { EXCEPTION } from '../fields/protection.ts';
import { titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { isIgnored } from '../kinds/declared.ts';
import type { LivePart } from '../read/live.ts';

const MOST_VALUES = 3;

/** Where a state does record them, they are compared like any other field. */
export function unrecordedExceptions({ fields, owner }: Declared, { id, shown }: LivePart): Finding[] {
  if (valueAt(fields, EXCEPTION) !== undefined) return [];
  const keys = keysAt(shown, EXCEPTION).filter((key) => !isIgnored(owner, [EXCEPTION, key]));
  // By content, so that accepting one exception accepts neither another nor a wider form of itself.
  const byContent = new Map(keys.map((key) => valueAt(shown, EXCEPTION, key)).map((one) => [contentHash(one), one]));
  return [...byContent].map(([hash, exception]) => ({
    rule: 'azure/waf-exception',
    severity: 'medium',
    path: [EXCEPTION, hash.slice(0, 12)],
    title: `The ${titleOf(id)} has an exception that no state records`,
    message: `Requests skip managed rules of ${quotedList(keysAt(exception, 'scope'))} where ${conditionOf(exception)}. No plan shows this. Delete it in the portal, declare it with azapi or azure-native, or accept it.`,
    mayBeChoice: true,
  }));
}

function conditionOf(exception: Value | undefined): string {
  const words = ['match_variable', 'selector', 'value_operator'].flatMap((name) => textAt(exception, name) || []);
  const values = membersOf(valueAt(exception, 'match_values'));
  const more = values.length > MOST_VALUES ? ', among others' : '';
  return [...words, ...(values.length > 0 ? [quotedList(values.slice(0, MOST_VALUES)) + more] : [])].join(' ');
}

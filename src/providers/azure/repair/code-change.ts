// What to change in the code so that the next apply keeps what a repair did.

import { quoteHcl } from '../../../core/codegen/hcl-strings.ts';
import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { isSet, isWithin, toPlain, type Value, valueAt } from '../../../core/value/value.ts';
import { SHAPES } from '../fields/layouts.ts';
import { PROTECTED_DOMAINS } from '../fields/protection.ts';
import type { Sides } from '../findings/index.ts';
import { type Kind, referent } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import type { Part } from '../profile.ts';
import { isMasked } from './edits.ts';
import { spelled } from './situation.ts';

export function codeForDeletion({ id, owner }: Declared): string {
  return `# Remove ${owner.address}${id.kind === 'custom-domain' ? ', and any association that names it' : ''}.`;
}

export function codeFor(state: Declared, target: Part, { path, live }: Difference, sides: Sides): string {
  const reference = (kind: Kind, short: string): string => {
    const id = spelled(sides, referent(state.id, kind, short));
    const address = /(?:^|\.)(azurerm_.*)$/.exec(sides.declared.get(id.key)?.owner.address ?? '')?.[1];
    return address ? `${address}.id` : quoteHcl(id.path);
  };
  const heading = `# In ${state.owner.address}`;
  const [name = ''] = path;
  const domain = isWithin(path, PROTECTED_DOMAINS) ? path[PROTECTED_DOMAINS.length] : undefined;
  if (domain) {
    const block = ['domain {', `  cdn_frontdoor_domain_id = ${reference('custom-domain', domain)}`, '}'];
    return [`${heading}, ${live ? 'add to' : 'remove from'} the association:`, ...block].join('\n');
  }

  const row = SHAPES[state.layout].fields[name];
  const value = valueAt(target.fields, name);
  const literal = (one: Value): string => {
    if (isSet(one)) return `[${one.members.map(literal).join(', ')}]`;
    if (isMasked(one)) return 'its live value, which holds a secret';
    if (typeof one !== 'string') return JSON.stringify(toPlain(one));
    return row?.refersTo ? reference(row.refersTo, one) : quoteHcl(one);
  };
  const isAttribute = value !== undefined && (typeof value !== 'object' || isSet(value));
  if (isAttribute && !isMasked(live)) return `${heading}:\n${name} = ${literal(value)}`;
  const where = JSON.stringify(formatPath(path));
  return live === undefined ? `${heading}, remove ${where}.` : `${heading}, set ${where} to ${literal(live)}.`;
}

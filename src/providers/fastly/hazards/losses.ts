// What a plan takes away, although Fastly would accept it.

import { howToForget } from '../../../core/advice.ts';
import type { Harm } from '../../../core/hazard.ts';
import { own } from '../../../core/json.ts';
import { destroys, type PlannedChange } from '../../../core/plan.ts';
import { type Group, keysAt, numberAt, textAt, valueAt } from '../../../core/value.ts';
import { count, quoted } from '../../../core/words.ts';
import { isFullyKnown } from './version.ts';

/** One that the plan gives to another service, or to a resource of its own, only moves. */
export function removedDomains(before: Group, after: Group, all: readonly PlannedChange[]): Harm[] {
  if (numberAt(before, 'active_version') === 0 || !isFullyKnown(after, 'domain')) return [];
  const gone = keysAt(before, 'domain').filter((name) => valueAt(after, 'domain', name) === undefined);
  const isTakenOver = (name: string): boolean =>
    all.some(({ after }) => valueAt(after?.fields, 'domain', name) || textAt(after?.fields, 'fqdn') === name);
  return gone
    .filter((name) => !isTakenOver(name))
    .map((name) => ({
      rule: 'fastly/domain-removed',
      severity: 'high',
      path: ['domain', name],
      title: `${quoted(name)} is no longer served`,
      message: `The apply takes ${quoted(name)} off its service, and gives it to no other. Fastly answers its requests with an error.`,
      advice: 'Check that this is meant. To retire it, move its DNS record away first.',
    }));
}

export function lostBackends(before: Group, after: Group): Harm[] {
  const hasNone = keysAt(after, 'backend').length === 0 && isFullyKnown(after, 'backend');
  if (!hasNone || keysAt(before, 'backend').length === 0) return [];
  return [
    {
      rule: 'fastly/no-backend',
      severity: 'high',
      path: ['backend'],
      title: 'The service is left with no backend',
      message: 'The apply removes every backend. Unless the code of the service finds its own, each cache miss fails.',
      advice: 'Keep a backend, or add the new one in the same apply.',
    },
  ];
}

const NGWAF = ['product_enablement', 'ngwaf', 'enabled'];

export function disabledWaf(before: Group, after: Group): Harm[] {
  if (valueAt(before, ...NGWAF) !== true || valueAt(after, ...NGWAF) !== false) return [];
  return [
    {
      rule: 'fastly/waf-disabled',
      severity: 'high',
      path: NGWAF,
      title: 'The Next-Gen WAF is switched off',
      message: 'The apply switches the Next-Gen WAF off, so it stops inspecting requests to this service.',
      advice: 'Check that this is meant.',
    },
  ];
}

const CONTENTS = {
  'dictionary-items': { field: 'items', noun: 'dictionary item', block: 'dictionary', id: 'dictionary_id' },
  'acl-entries': { field: 'entry', noun: 'ACL range', block: 'acl', id: 'acl_id' },
};

/** Destroying the resource deletes what it lists. Where their dictionary or ACL goes too, that is the hazard. */
export function emptiedContents(change: PlannedChange, all: readonly PlannedChange[]): Harm[] {
  const { kind, action, before } = change;
  const about = own(CONTENTS, kind);
  if (!about || !before || !destroys(change)) return [];
  const { field, noun, block, id } = about;
  const holds = (service: Group | undefined): boolean =>
    keysAt(service, block).some((name) => textAt(service, block, name, id) === textAt(before.fields, id));
  const goesToo = all.some((other) => holds(other.before?.fields) && !holds(other.after?.fields));
  const { length } = keysAt(before.fields, field);
  if (goesToo || length === 0) return [];
  return [
    {
      rule: 'fastly/contents-lost',
      severity: action === 'replace' ? 'medium' : 'high',
      path: [field],
      title: `The apply deletes ${count(length, noun)}`,
      message: `Destroying this resource deletes its ${count(length, noun)} at once, with no new version to roll back.`,
      advice: howToForget(change),
    },
  ];
}

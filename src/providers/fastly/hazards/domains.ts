// Domains that stop leading to a service. A version, a domain resource or a link can each make one do so.

import { groupBy } from '../../../core/collections.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { destroys, outcomeOf, type PlannedChange, refersTo, writes } from '../../../core/review/plan.ts';
import { isObscure } from '../../../core/secrets/obscure.ts';
import { quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isSameValue, keysAt, numberAt, type Path, textAt, valueAt } from '../../../core/value/value.ts';
import type { HazardRule } from '../../kit/hazards/rules.ts';
import { isFullyKnown } from '../../kit/hazards/unknown-values.ts';
import type { PlanContext } from '../../provider.ts';
import { platformOf } from '../kinds/index.ts';
import { ofServices } from './service.ts';

export const DOMAIN_RULES: HazardRule[] = [
  { check: removedDomains, reads: { ...ofServices(['domain']), domain: [['fqdn']] } },
];

interface Served {
  /** In lower case. The id of a linked domain stands in where the plan does not have its name. */
  name: string;
  /** What makes it lead to a service. */
  change: PlannedChange;
  path: Path;
}

/** One that the plan gives to another service, or to a linked resource of its own, only moves. */
function removedDomains({ all }: PlanContext): Hazard[] {
  const { before, after } = servedDomains(all);
  return [...groupBy(before, ({ name }) => name)].flatMap(([name, served]): Hazard[] => {
    const isKept = after.has(name);
    const cause = served.find(({ change, path }) => {
      const { kind, action, after } = change;
      // A service that is destroyed is a hazard of its own.
      if (path.length > 0)
        return !isKept && action === 'update' && after && !after.fault && isFullyKnown(after.fields, 'domain');
      if (isKept) return action === 'replace' && !change.isDeletedLast;
      return (
        destroys(change) ||
        (action === 'update' && !after?.fault && (kind !== 'domain' || !isObscure(valueAt(after?.fields, 'fqdn'))))
      );
    });
    if (!cause) return [];
    const base = { rule: 'fastly/domain-removed', address: cause.change.address, path: cause.path };
    if (isKept) {
      const title = `${quoted(name)} is not served for a moment`;
      const message = `The apply takes ${quoted(name)} off its service before it puts it back. In between, Fastly answers its requests with an error.`;
      const advice = 'Find what forces the replacement, or choose a quiet time.';
      return [{ ...base, severity: 'medium', title, message, advice }];
    }
    return [
      {
        ...base,
        severity: 'high',
        title: `${quoted(name)} is no longer served`,
        message: `The apply takes ${quoted(name)} off its service, and links it to no other. Fastly answers its requests with an error.`,
        advice: 'To move it, link it to its service in the same apply. To retire it, move its DNS record away first.',
      },
    ];
  });
}

export function servedDomains(all: readonly PlannedChange[]): { before: Served[]; after: Set<string> } {
  const domains = all.filter(({ kind }) => kind === 'domain');
  const links = all.filter(({ kind }) => kind === 'domain-link');
  const names = new Map(domains.flatMap(({ before }) => (before ? [[before.id, fqdnOf(before)] as const] : [])));
  const before = all.flatMap((change): Served[] => {
    const { kind, before } = change;
    if (!before) return [];
    if (kind === 'domain-link') return [{ name: names.get(before.id) ?? before.id, change, path: [] }];
    if (kind === 'domain') return hasService(before) ? [{ name: fqdnOf(before), change, path: [] }] : [];
    if (numberAt(before.fields, 'active_version') === 0) return [];
    return domainsOf(before).map((name) => ({ name: name.toLowerCase(), change, path: ['domain', name] }));
  });

  const linked = new Set(links.flatMap((link) => outcomeOf(link)?.id || []));
  const unlinked = new Set(links.flatMap((link) => (destroys(link) && link.before?.id) || []));
  const pending = links.filter(({ after }) => after && !after.id).map(({ references }) => references.domain_id ?? []);
  const isLinked = (change: PlannedChange, domain: Resource): boolean => {
    if (linked.has(domain.id)) return true;
    // A link that does not say which new domain it is for may be for any.
    const isFor = (used: string[]): boolean => used.length === 0 || used.some((one) => refersTo(one, change.address));
    if (!domain.id && pending.some(isFor)) return true;
    // A refresh copies a link's service into its domain, where it stays in the plan that destroys the link.
    const isSet =
      writes(change) &&
      !isSameValue(valueAt(change.before?.fields, 'service_id'), valueAt(domain.fields, 'service_id'));
    return hasService(domain) && (isSet || !unlinked.has(domain.id));
  };
  const after = all.flatMap((change): string[] => {
    const outcome = outcomeOf(change);
    if (!outcome) return [];
    if (change.kind === 'domain-link') return names.has(outcome.id) ? [] : [outcome.id];
    if (change.kind === 'domain') return isLinked(change, outcome) ? [fqdnOf(outcome)] : [];
    return domainsOf(outcome).map((name) => name.toLowerCase());
  });
  return { before, after: new Set(after) };
}

function domainsOf(resource: Resource): string[] {
  return platformOf(resource) ? keysAt(resource.fields, 'domain') : [];
}

function fqdnOf({ id, fields }: Resource): string {
  return textAt(fields, 'fqdn') ?? id;
}

function hasService({ fields }: Resource): boolean {
  return Boolean(valueAt(fields, 'service_id'));
}

// Changes to which domains a route answers on. An operator may ask for these although nothing has drifted.

import { isSameList, unique } from '../../../core/collections.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { quotedList } from '../../../core/text/words.ts';
import { isSameValue, isWithin } from '../../../core/value/value.ts';
import type { Action, Compiled } from '../../kit/repair/driver.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { DEFAULT_DOMAIN, domainsOf, hasDefaultDomain, hostsOf, type Part } from '../profile.ts';
import { hostName } from '../read/live.ts';
import {
  deleting,
  domainsLostBy,
  type Edits,
  joined,
  linking,
  namesOf,
  protecting,
  remaining,
  unusedDomains,
} from './domain-links.ts';
import { edited, type PartEdit, targetOf } from './edits.ts';
import { compileTarget, courseTo, isMendable } from './proposal.ts';
import { refusalToWrite } from './service-rules.ts';
import { differencesIn, reportAbout, type SettledProfile, spelled } from './settled.ts';

/** One of the ways to do what a button says. The first is the button's own, and has no `suffix` to its id. */
interface Way extends Pick<Compiled, 'title' | 'effect'>, Partial<Pick<Compiled, 'undo'>> {
  suffix?: string;
  problem: string;
  change(): Edits;
}

export function domainActions(settled: SettledProfile): Action[] {
  const hasProblem = settled.report.resources.some(
    (one) => differencesIn(one).length > 0 || one.findings.some(isMendable),
  );
  /** Deleting a domain ends its findings too, but is never their cure. Nor is a write that Azure would refuse. */
  const resolvesOf = (node: Part, { change }: Way): string[] => {
    if (!hasProblem || node.id.kind !== 'route') return [];
    const { edits } = change();
    const resolves = unique(edits.flatMap((edit) => resolvedBy(edit, settled)));
    const own = edits.filter(({ id }) => id.key === node.id.key);
    return resolves.length === 0 || refusalToWrite(settled.live.parts, edited(node, own)) ? [] : resolves;
  };
  const actions = (name: string, label: string, node: Part, ways: readonly Way[]): Action[] =>
    ways.map((way) => {
      const { suffix, problem, change, ...words } = way;
      const group = `${name}:${nameOf(node.id)}`;
      return {
        id: suffix ? `${group}:${suffix}` : group,
        label,
        problem,
        resolves: resolvesOf(node, way),
        node: node.id.key,
        group,
        groupLabel: words.title,
        isAlternative: suffix !== undefined,
        isPossible: () => !courseTo(targetOf(settled, change().edits), settled).obstacle,
        compile(): Compiled {
          const { edits, warnings } = change();
          return { ...compileTarget(settled, { target: targetOf(settled, edits), warnings }), ...words };
        },
      };
    });
  return [
    ...remaining(settled, 'route').flatMap((route) => [
      ...actions('link-domains', 'Link domains', route, waysToLink(route, settled)),
      ...actions('disable-default-domain', 'Disable default domain', route, waysToDisableDefault(route, settled)),
    ]),
    ...remaining(settled, 'custom-domain').flatMap((domain) =>
      actions('remove-domain', 'Remove domain', domain, waysToRemove(domain.id, settled)),
    ),
  ];
}

function waysToLink(route: Part, settled: SettledProfile): Way[] {
  const toLink = (domains: readonly ArmId[], suffix?: string): Way => {
    const hosts = namesOf(domains, settled);
    return {
      suffix,
      problem: `${hosts} not linked to ${titleOf(route.id)}`,
      title: `Link ${hosts} to ${titleOf(route.id)}`,
      effect: `The route also answers on ${hosts}. Its default domain stays ${hasDefaultDomain(route) ? 'on' : 'off'}.`,
      change: () => joined(...domains.map((domain) => linking(domain, [route], settled))),
    };
  };
  const [lost, unused] = [domainsLostBy(route, settled), unusedDomains(settled)];
  if (lost.length > 0) return [toLink(lost)];
  if (unused.length === 0) return [];
  return [toLink(unused), ...(unused.length > 1 ? unused.map((domain) => toLink([domain], nameOf(domain))) : [])];
}

function waysToDisableDefault(route: Part, settled: SettledProfile): Way[] {
  const { id } = route;
  if (!id.parent || !hasDefaultDomain(route)) return [];
  const defaultHost = hostName(spelled(settled, id.parent), settled.live);
  const action = `the default domain of ${titleOf(id)}`;
  const disabling = (domains: readonly ArmId[], suffix?: string): Way => ({
    suffix,
    problem: `The ${titleOf(id)} answers on its default domain`,
    title: domains.length > 0 ? `Link ${namesOf(domains, settled)} and disable ${action}` : `Disable ${action}`,
    effect: `The route stops answering on ${defaultHost}, and answers on ${namesOf([...domainsOf(route), ...domains], settled) || 'nothing'}.`,
    change: () =>
      joined(...domains.map((domain) => linking(domain, [route], settled)), {
        edits: [{ id, path: [DEFAULT_DOMAIN], to: false }],
      }),
  });
  if (domainsOf(route).length > 0) return [disabling([])];
  const lost = domainsLostBy(route, settled);
  if (lost.length > 0) return [disabling(lost)];
  return [disabling([]), ...unusedDomains(settled).map((domain) => disabling([domain], nameOf(domain)))];
}

function waysToRemove(domain: ArmId, settled: SettledProfile): Way[] {
  const { parts } = settled.live;
  const host = namesOf([domain], settled);
  const stranded = parts.usersOf(domain, 'route').filter((route) => hostsOf(route).length === 1);
  const names = `${stranded.length > 1 ? 'routes' : 'route'} ${quotedList(stranded.map(({ id }) => id.name))}`;
  /** `rescue` says what becomes of the routes that have no other domain. */
  const removing = (suffix?: string, also = '', rescue: () => Edits = joined): Way => ({
    suffix,
    problem: `${host} is a domain of this profile`,
    title: `Remove ${host}${also}`,
    effect: `${host} is taken off every route and security policy, and then deleted. Requests for it fail.`,
    undo: 'Until the domain is deleted, the repair can be rolled back. After that, create the domain again and validate it.',
    change: () => joined(rescue(), { edits: deleting(domain, rescue().edits, parts) }),
  });
  const toDefaultDomain = ({ id }: Part): Edits =>
    joined(id.parent ? protecting(id.parent, parts.policiesOn(domain), settled) : {}, {
      edits: [{ id, path: [DEFAULT_DOMAIN], to: true }],
    });
  if (stranded.length === 0) return [removing()];
  return [
    removing(),
    ...unusedDomains(settled).map((other) =>
      removing(`link:${nameOf(other)}`, ` and link ${namesOf([other], settled)} to ${names}`, () =>
        linking(other, stranded, settled),
      ),
    ),
    removing('default-domain', ` and switch on the default domain of ${names}`, () =>
      joined(...stranded.map(toDefaultDomain)),
    ),
    removing('delete-routes', ` and delete ${names}`, () =>
      joined({ edits: stranded.map(({ id }) => ({ id, path: [] })) }),
    ),
  ];
}

/** The difference that an edit sets back, and the findings about that place. */
function resolvedBy({ id, path, to }: PartEdit, settled: SettledProfile): string[] {
  const report = reportAbout(settled, id);
  const { key = '', findings = [] } = report ?? {};
  return [
    ...differencesIn(report).filter((one) => isSameList(one.path, path) && isSameValue(one.state, to)),
    ...findings
      .filter(isMendable)
      .filter((one) => (one.covers ?? [one]).some((place) => place.path.length > 0 && isWithin(path, place.path))),
  ].map((problem) => subjectOf(key, problem));
}

/** Route names repeat across endpoints. */
function nameOf({ kind, name, parent }: ArmId): string {
  return (kind === 'route' ? `${parent?.name}/${name}` : name).toLowerCase();
}

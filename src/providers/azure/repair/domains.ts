// Changes to which domains a route answers on. An operator may ask for these although nothing has drifted.

import { isSameList, once, unique } from '../../../core/collections.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { quoted, quotedList } from '../../../core/text/words.ts';
import { isSameValue, isWithin } from '../../../core/value/value.ts';
import type { Action, Compiled } from '../../kit/repair/driver.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { type ArmId, type Kind, titleOf } from '../ids.ts';
import { DEFAULT_DOMAIN, domainsOf, hasDefaultDomain, hostsOf, type Part, partsOf } from '../profile.ts';
import { DomainLinks, type Edits, joined } from './domain-links.ts';
import { type PartEdit, targetOf } from './edits.ts';
import { IndexedProfile } from './indexed-profile.ts';
import { compileTarget, courseTo, isMendable } from './proposal.ts';
import { refusalToWrite } from './service-rules.ts';
import { reportAbout, type SettledProfile } from './settled.ts';

/** One of the ways to do what a button says. The first is the button's own, and has no `suffix` to its id. */
interface Way extends Pick<Compiled, 'title' | 'effect'>, Partial<Pick<Compiled, 'undo'>> {
  suffix?: string;
  problem: string;
  change(): Edits;
}

export function domainActions(settled: SettledProfile): Action[] {
  const links = new DomainLinks(settled);
  const profile = once(() => new IndexedProfile(settled.live.parts));
  const nodes = (kind: Kind): Part[] =>
    partsOf(settled.live.parts, kind).filter(({ provisioning }) => provisioning !== 'Deleting');
  const hasProblem = settled.report.resources.some(
    ({ differences, absorbed, findings }) => differences.length + absorbed.length > 0 || findings.some(isMendable),
  );
  /** Deleting a domain ends its findings too, but is never their cure. Nor is a write that Azure would refuse. */
  const resolvesOf = (node: Part, { change }: Way): string[] => {
    if (!hasProblem || node.id.kind !== 'route') return [];
    const { edits } = change();
    const resolves = unique(edits.flatMap((edit) => resolvedBy(edit, settled)));
    const own = edits.filter(({ id }) => id.key === node.id.key);
    return resolves.length === 0 || refusalToWrite(profile(), { ...node, fields: withChanges(node.fields, own) })
      ? []
      : resolves;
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
    ...nodes('route').flatMap((route) => [
      ...actions('link-domains', 'Link domains', route, waysToLink(route, links)),
      ...actions('disable-default-domain', 'Disable default domain', route, waysToDisableDefault(route, links)),
    ]),
    ...nodes('custom-domain').flatMap((domain) =>
      actions('remove-domain', 'Remove domain', domain, waysToRemove(domain.id, links)),
    ),
  ];
}

function waysToLink(route: Part, links: DomainLinks): Way[] {
  const linking = (domains: readonly ArmId[], suffix?: string): Way => {
    const hosts = links.namesOf(domains);
    return {
      suffix,
      problem: `${hosts} not linked to ${titleOf(route.id)}`,
      title: `Link ${hosts} to ${titleOf(route.id)}`,
      effect: `The route also answers on ${hosts}. Its default domain stays ${hasDefaultDomain(route) ? 'on' : 'off'}.`,
      change: () => joined(...domains.map((domain) => links.linking(domain, [route]))),
    };
  };
  const [lost, { unused }] = [links.lostBy(route), links];
  if (lost.length > 0) return [linking(lost)];
  if (unused.length === 0) return [];
  return [linking(unused), ...(unused.length > 1 ? unused.map((domain) => linking([domain], nameOf(domain))) : [])];
}

function waysToDisableDefault(route: Part, links: DomainLinks): Way[] {
  const { id } = route;
  if (!id.parent || !hasDefaultDomain(route)) return [];
  const defaultHost = links.hostOf(id.parent);
  const action = `the default domain of ${titleOf(id)}`;
  const disabling = (domains: readonly ArmId[], suffix?: string): Way => ({
    suffix,
    problem: `The ${titleOf(id)} answers on its default domain`,
    title: domains.length > 0 ? `Link ${links.namesOf(domains)} and disable ${action}` : `Disable ${action}`,
    effect: `The route stops answering on ${defaultHost}, and answers on ${links.namesOf([...domainsOf(route), ...domains]) || 'nothing'}.`,
    change: () =>
      joined(...domains.map((domain) => links.linking(domain, [route])), {
        edits: [{ id, path: [DEFAULT_DOMAIN], to: false }],
      }),
  });
  if (domainsOf(route).length > 0) return [disabling([])];
  const lost = links.lostBy(route);
  if (lost.length > 0) return [disabling(lost)];
  return [disabling([]), ...links.unused.map((domain) => disabling([domain], nameOf(domain)))];
}

function waysToRemove(domain: ArmId, links: DomainLinks): Way[] {
  const host = quoted(links.hostOf(domain));
  const stranded = links.routesOn(domain).filter((route) => hostsOf(route).length === 1);
  const names = `${stranded.length > 1 ? 'routes' : 'route'} ${quotedList(stranded.map(({ id }) => id.name))}`;
  /** `rescue` says what becomes of the routes that have no other domain. */
  const removing = (suffix?: string, also = '', rescue: () => Edits = joined): Way => ({
    suffix,
    problem: `${host} is a domain of this profile`,
    title: `Remove ${host}${also}`,
    effect: `${host} is taken off every route and security policy, and then deleted. Requests for it fail.`,
    undo: 'Until the domain is deleted, the repair can be rolled back. After that, create the domain again and validate it.',
    change: () => joined(rescue(), { edits: links.deleting(domain, rescue().edits) }),
  });
  const toDefaultDomain = ({ id }: Part): Edits =>
    joined(id.parent ? links.protecting(id.parent, links.policiesOn(domain)) : {}, {
      edits: [{ id, path: [DEFAULT_DOMAIN], to: true }],
    });
  if (stranded.length === 0) return [removing()];
  return [
    removing(),
    ...links.unused.map((other) =>
      removing(`link:${nameOf(other)}`, ` and link ${links.namesOf([other])} to ${names}`, () =>
        links.linking(other, stranded),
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
  const { key = '', differences = [], absorbed = [], findings = [] } = reportAbout(settled, id) ?? {};
  return [
    ...[...differences, ...absorbed].filter((one) => isSameList(one.path, path) && isSameValue(one.state, to)),
    ...findings
      .filter(isMendable)
      .filter((one) => (one.covers ?? [one]).some((place) => place.path.length > 0 && isWithin(path, place.path))),
  ].map((problem) => subjectOf(key, problem));
}

/** Route names repeat across endpoints. */
function nameOf({ kind, name, parent }: ArmId): string {
  return (kind === 'route' ? `${parent?.name}/${name}` : name).toLowerCase();
}

// The hostnames that state's routes answer on, and where Azure breaks the way to each.

import { groupBy, unique } from '../../../core/collections.ts';
import type { HostnameReading } from '../../../core/diff/hostnames.ts';
import type { Break } from '../../../core/diff/report.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { textAt, valueAt } from '../../../core/value/value.ts';
import { servedHosts } from '../findings/index.ts';
import { type ArmId, isSameText, shortName } from '../ids.ts';
import { associationIn, type Declared, ROUTE_IDS } from '../kinds/declared.ts';
import { DEFAULT_DOMAIN, DOMAINS, hostsOf, includes, isEnabled, originGroupOf } from '../profile.ts';
import { gapAmong, gapAt, gapUnder, hostName, type StateAndLive } from '../read/live.ts';

/** A custom domain or an endpoint on a route, and the place in state that puts it there. */
interface RoutedHost {
  host: ArmId;
  route: Declared;
  place: Break;
}

export function readHostnames(sides: StateAndLive, resources: readonly Resource[]): HostnameReading {
  const { declared, live } = sides;
  const inState = (id: ArmId): string | undefined => textAt(declared.get(id)?.fields, 'host_name');
  const liveName = (host: ArmId): string =>
    (live.parts.has(host) ? hostName(host, live) : inState(host) || host.name).toLowerCase();
  // Azure chooses an endpoint's host name.
  const stateName = (host: ArmId): string =>
    (host.kind === 'custom-domain' && inState(host)?.toLowerCase()) || liveName(host);

  // A route that could not be read may answer on any of them.
  const isBlind = gapAmong(live, 'endpoint', 'route') !== undefined;
  const links = groupBy(linksIn(sides, resources), ({ host }) => stateName(host));
  return {
    served: unique(servedHosts(live).map(liveName)),
    inState: [...links].map(([name, ways]) => {
      const breaks = isBlind ? [] : ways.map((link) => breaksOf(link, sides));
      return { name, breaks: breaks.every(({ length }) => length > 0) ? breaks : [] };
    }),
  };
}

function linksIn({ declared }: StateAndLive, resources: readonly Resource[]): RoutedHost[] {
  const isOn = (route: Declared): boolean => isEnabled(route) && isEnabled(declared.get(route.id.parent) ?? route);
  const routes = declared.ofKind('route').filter(isOn);
  const own = routes.flatMap((route) =>
    hostsOf(route).map((host) => {
      const path = host.kind === 'endpoint' ? [DEFAULT_DOMAIN] : [DOMAINS, shortName(host.path)];
      return { host, route, place: { resource: route.owner.key, path } };
    }),
  );
  // An association speaks only for the routes whose own domains no state records.
  const associated = resources.flatMap((resource) => {
    const association = associationIn(resource);
    if (!association?.domain.name) return [];
    const host = association.domain;
    return association.routes.flatMap((id) => {
      const route = declared.get(id);
      if (!route || !isOn(route) || valueAt(route.fields, DOMAINS) !== undefined) return [];
      return { host, route, place: { resource: resource.key, path: [ROUTE_IDS, id.name] } };
    });
  });
  return [...own, ...associated];
}

function breaksOf({ host, route, place }: RoutedHost, sides: StateAndLive): Break[] {
  const { declared, live } = sides;
  // What another state manages has no resource here, so the route stands for it.
  const at = (id: ArmId, ...path: string[]): Break => ({ resource: (declared.get(id) ?? route).owner.key, path });
  const switchedOff = (id: ArmId): Break[] => {
    if (!live.parts.has(id)) return [at(id)];
    return isEnabled(live.parts.get(id)) ? [] : [at(id, 'enabled')];
  };
  const liveRoute = live.parts.get(route.id);
  const originGroup = liveRoute && originGroupOf(liveRoute);
  const isDeadEnd = originGroup && !live.parts.hasEnabledOrigin(originGroup) && !gapUnder(live, originGroup);
  return [
    ...(route.id.parent ? switchedOff(route.id.parent) : []),
    ...switchedOff(route.id),
    ...(liveRoute && !includes(hostsOf(liveRoute), host) ? [place] : []),
    ...(host.kind === 'custom-domain' ? breaksInDomain(host, sides) : []),
    ...(isDeadEnd ? [at(originGroup)] : []),
  ];
}

function breaksInDomain(id: ArmId, { declared, live }: StateAndLive): Break[] {
  const [state, part] = [declared.get(id), live.parts.get(id)];
  if (!state || gapAt(live, id)) return [];
  if (!part) return [{ resource: state.owner.key, path: [] }];
  const [before, now] = [state, part].map(({ fields }) => textAt(fields, 'host_name'));
  return before && now && !isSameText(before, now) ? [{ resource: state.owner.key, path: ['host_name'] }] : [];
}

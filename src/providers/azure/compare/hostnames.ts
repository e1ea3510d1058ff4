// The hostnames that state's routes answer on, and where Azure breaks the way to each.
import { groupBy, unique } from '../../../core/collections.ts';
import type { HostnameReading } from '../../../core/diff/hostnames.ts';
import type { Break } from '../../../core/diff/report.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { hostName, type StateAndLive } from '../findings/index.ts';
import { type ArmId, isSameText, parseId, referent, shortName } from '../ids.ts';
import { type Declared, idOf } from '../kinds/declared.ts';
import { ASSOCIATION } from '../kinds/index.ts';
import {
  activeRoutes,
  DEFAULT_DOMAIN,
  DOMAINS,
  hasEnabledOrigin,
  hostsOf,
  includes,
  isEnabled,
  originGroupOf,
  partsOf,
} from '../profile.ts';
import { gapAmong, gapAt, gapUnder } from '../read/live.ts';

/** A custom domain or an endpoint on a route, and the place in state that puts it there. */
interface RoutedHost {
  host: ArmId;
  route: Declared;
  place: Break;
}

export function readHostnames(sides: StateAndLive, resources: readonly Resource[]): HostnameReading {
  const { declared, live } = sides;
  const inState = ({ key }: ArmId): string | undefined => textAt(declared.get(key)?.fields, 'host_name');
  const liveName = (host: ArmId): string =>
    (live.parts.has(host.key) ? hostName(host, live) : inState(host) || host.name).toLowerCase();
  // Azure chooses an endpoint's host name.
  const stateName = (host: ArmId): string =>
    (host.kind === 'custom-domain' && inState(host)?.toLowerCase()) || liveName(host);

  const served = activeRoutes(live.parts).flatMap((route) => {
    const originGroup = originGroupOf(route);
    return originGroup && hasEnabledOrigin(live.parts, originGroup) ? hostsOf(route).map(liveName) : [];
  });
  // A route that could not be read may answer on any of them.
  const isBlind = gapAmong(live, 'endpoint', 'route') !== undefined;
  const links = groupBy(linksIn(sides, resources), ({ host }) => stateName(host));
  return {
    served: unique(served),
    inState: [...links].map(([name, ways]) => {
      const breaks = isBlind ? [] : ways.map((link) => breaksOf(link, sides));
      return { name, breaks: breaks.every(({ length }) => length > 0) ? breaks : [] };
    }),
  };
}

function linksIn({ declared }: StateAndLive, resources: readonly Resource[]): RoutedHost[] {
  const routes = partsOf(declared, 'route').filter((route) => {
    const endpoint = declared.get(route.id.parent?.key ?? '');
    return isEnabled(route) && (!endpoint || isEnabled(endpoint));
  });
  const own = routes.flatMap((route) =>
    hostsOf(route).map((host) => {
      const path = host.kind === 'endpoint' ? [DEFAULT_DOMAIN] : [DOMAINS, shortName(host.path)];
      return { host, route, place: { resource: route.owner.key, path } };
    }),
  );
  // An association speaks only for the routes whose own domains no state records.
  const silent = new Map(
    routes.filter(({ fields }) => valueAt(fields, DOMAINS) === undefined).map((route) => [route.id.key, route]),
  );
  const associated = resources.flatMap((resource) => {
    const profile = resource.kind === ASSOCIATION && idOf(resource);
    const domain = textAt(resource.fields, 'cdn_frontdoor_custom_domain_id');
    if (!profile || !domain) return [];
    return keysAt(resource.fields, 'cdn_frontdoor_route_ids').flatMap((text) => {
      const id = parseId(text);
      const route = id && silent.get(id.key);
      if (!id || !route) return [];
      const place = { resource: resource.key, path: ['cdn_frontdoor_route_ids', id.name] };
      return [{ host: referent(profile, 'custom-domain', domain), route, place }];
    });
  });
  return [...own, ...associated];
}

function breaksOf({ host, route, place }: RoutedHost, sides: StateAndLive): Break[] {
  const { declared, live } = sides;
  // What another state manages has no resource here, so the route stands for it.
  const at = ({ key }: ArmId, ...path: string[]): Break => ({ resource: (declared.get(key) ?? route).owner.key, path });
  const switchedOff = (id: ArmId): Break[] => {
    if (!live.parts.has(id.key)) return [at(id)];
    return isEnabled(live.parts.get(id.key)) ? [] : [at(id, 'enabled')];
  };
  const liveRoute = live.parts.get(route.id.key);
  const originGroup = liveRoute && originGroupOf(liveRoute);
  const isDeadEnd = originGroup && !hasEnabledOrigin(live.parts, originGroup) && !gapUnder(live, originGroup);
  return [
    ...(route.id.parent ? switchedOff(route.id.parent) : []),
    ...switchedOff(route.id),
    ...(liveRoute && !includes(hostsOf(liveRoute), host) ? [place] : []),
    ...(host.kind === 'custom-domain' ? breaksInDomain(host, sides) : []),
    ...(isDeadEnd ? [at(originGroup)] : []),
  ];
}

function breaksInDomain(id: ArmId, { declared, live }: StateAndLive): Break[] {
  const [state, part] = [declared.get(id.key), live.parts.get(id.key)];
  if (!state || gapAt(live, id)) return [];
  if (!part) return [{ resource: state.owner.key, path: [] }];
  const [before, now] = [state, part].map(({ fields }) => textAt(fields, 'host_name'));
  return before && now && !isSameText(before, now) ? [{ resource: state.owner.key, path: ['host_name'] }] : [];
}

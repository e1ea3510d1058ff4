// What a role that is limited by label may touch and see.

import type { HoldRequest, HoldsView } from '../api/holds.ts';
import type { FleetView } from '../api/views.ts';
import { hasRoleEverywhere, hasRoleOn } from '../core/access.ts';
import { oncePerObject } from '../core/collections.ts';
import { serviceKey } from '../core/diff/keys.ts';
import type { Labelling, ServiceRef } from '../core/diff/report.ts';
import { Refusal } from '../engine/refusal.ts';
import { ANYONE, type Reader } from '../engine/views/sharing.ts';
import type { Call, Route } from './route.ts';

const VIEW_ONLY = 'Repairing this service needs the role operator, and you may only view it.';

export async function authorize({ role, scope }: Route, call: Call): Promise<void> {
  const { identity, engine } = call;
  if (scope === 'filtered' || hasRoleEverywhere(identity, role)) return;
  const touched = [(await scope?.(call)) ?? []].flat();
  if (touched.length === 0)
    throw new Refusal('forbidden', `This needs the role ${role} on every service, and yours is limited by label.`);
  for (const service of touched) {
    if (!hasRoleOn(identity, role, await engine.scopes.labelsOf(service)))
      throw new Refusal('forbidden', `This needs the role ${role} on every label of this service, or with no limit.`);
  }
}

/** The keys of the services that the caller may see, or undefined for all. */
export async function visibleTo({ identity, engine }: Call): Promise<Set<string> | undefined> {
  if (hasRoleEverywhere(identity, 'viewer')) return undefined;
  const all = [...(await engine.scopes.labels())];
  return new Set(all.filter(([, labels]) => hasRoleOn(identity, 'viewer', labels)).map(([key]) => key));
}

/** Disables the repair buttons of a service that the caller may only look at. */
export function asAllowed<View extends { readOnlyReason?: string }>(
  view: View,
  service: Labelling,
  { identity }: Call,
): View {
  return hasRoleOn(identity, 'operator', service) ? view : { ...view, readOnlyReason: VIEW_ONLY };
}

/** One file may hold the code of many services, so a limited role is shown only the lines that change. */
export function withinSight<Input>({ identity, input }: Call<Input>): Input & { hidesContext: boolean } {
  return { ...input, hidesContext: !hasRoleEverywhere(identity, 'viewer') };
}

/** What the caller may learn of shared resources and their services, where one is shown with the other. */
export function readerOf({ identity }: Pick<Call, 'identity'>): Reader {
  if (hasRoleEverywhere(identity, 'operator')) return ANYONE;
  return {
    sees: oncePerObject((service: Labelling) => hasRoleOn(identity, 'viewer', service)),
    whyReadOnly: (service) => (hasRoleOn(identity, 'operator', service) ? undefined : VIEW_ONLY),
  };
}

export async function fleetFor(call: Call): Promise<FleetView> {
  const { identity, engine } = call;
  const fleet = await engine.views.fleet(readerOf(call));
  if (hasRoleEverywhere(identity, 'operator')) return fleet;
  const services = fleet.services
    .filter((row) => hasRoleOn(identity, 'viewer', row))
    .map((row) => asAllowed(row, row, call));
  if (hasRoleEverywhere(identity, 'viewer')) return { ...fleet, services };

  const keys = new Set(services.map(serviceKey));
  const connections = new Set(services.map(({ connection }) => connection));
  const seesState = (name: string): boolean => hasRoleOn(identity, 'viewer', engine.scopes.labelsOfState(name));
  return {
    ...fleet,
    services,
    stateNames: fleet.stateNames.filter(seesState),
    faults: fleet.faults.filter(({ scope, name }) => (scope === 'state' ? seesState(name) : connections.has(name))),
    unconnected: fleet.unconnected.filter(({ name }) => connections.has(name)),
    approvals: fleet.approvals.filter(({ service }) => keys.has(serviceKey(service))),
    halted: fleet.halted.filter(({ service }) => keys.has(serviceKey(service))),
    hasCodeFault: undefined,
    unmanaged: [],
    unsupported: [],
    coverage: await engine.views.coverage((labelling) => hasRoleOn(identity, 'viewer', labelling)),
  };
}

export async function holdsFor(call: Call): Promise<HoldsView> {
  const [view, visible] = [await call.engine.holds.view(), await visibleTo(call)];
  if (!visible) return view;
  const seen = <T extends ServiceRef>(services: T[]): T[] => services.filter((one) => visible.has(serviceKey(one)));
  const holds = view.holds.map(({ covers, services, pins, ...hold }) => ({ ...hold, covers: seen(covers) }));
  return {
    ...view,
    holds: holds.filter(({ covers }) => covers.length > 0),
    standby: seen(view.standby),
    ignored: seen(view.ignored),
  };
}

/** A name may come to be another service's, so a limited role's hold is tied to the one that has it now. */
export async function tiedToOneService({ identity, engine, input }: Call<HoldRequest>): Promise<HoldRequest> {
  if (!('service' in input) || hasRoleEverywhere(identity, 'operator')) return input;
  const [service, ...others] = (await engine.scopes.servicesNamed(input.service)) ?? [];
  if (!service || others.length > 0)
    throw new Refusal('invalid', 'That name is not of one service alone. Give its id.');
  return { ...input, service };
}

import type { Failure } from '../errors.ts';
import type { Operation, Resource } from '../model.ts';
import type { Store } from '../store.ts';

export function finish(store: Store, operation: Operation): void {
  const { target, action, previous, failure } = operation;
  store.running.delete(operation);
  operation.status = failure ? 'Failed' : 'Succeeded';
  const current = store.find(target.id);
  if (!current) return;

  if (failure) store.setProperties(previous ?? current, { provisioningState: 'Failed' });
  else if (action === 'delete') store.remove(target.id);
  else {
    store.setProperties(current, {
      provisioningState: 'Succeeded',
      ...(target.kind === 'profile' && { resourceState: 'Active' }),
    });
  }
}

/** Ends the operations whose time has come. Nothing runs on a timer, so every entry point calls this first. */
export function settle(store: Store): void {
  for (const operation of store.running) if (operation.endsAt <= store.clock.now()) finish(store, operation);
}

export function takePlannedFailure(store: Store, { id }: Resource): Failure | undefined {
  const index = store.plannedFailures.findIndex((planned) => id.search(planned.id) >= 0);
  const [planned] = index < 0 ? [] : store.plannedFailures.splice(index, 1);
  return planned && { code: planned.code, message: planned.message };
}

/** The edge lets go of a domain some time after the route has. */
export function partnersFailure(store: Store, domain: Resource): Failure | undefined {
  const unlinkedAt = store.unlinkedAt.get(domain.id.toLowerCase());
  if (unlinkedAt === undefined || store.clock.now() >= unlinkedAt + store.settings.partnersMs) return undefined;
  const tenant = store.find(domain.rootId)?.body.properties.frontDoorId;
  return {
    code: 'BadRequest',
    message: `ErrorMessage Host with Id: ${domain.body.properties.hostName} for tenant Id: ${tenant} is still referenced by partners: AzureFrontDoor`,
  };
}

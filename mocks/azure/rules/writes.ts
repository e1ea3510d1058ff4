import { ArmError, badRequest, methodNotAllowed, notFound } from '../errors.ts';
import { type Address, addressOf, sameId } from '../ids.ts';
import { idsAt, type Json, merge } from '../json.ts';
import type { Operation, Resource } from '../model.ts';
import type { Store } from '../store.ts';
import { complete, isTracked } from './defaults.ts';
import { checkDeletion, checkDependencies } from './dependencies.ts';
import { finish, partnersFailure, takePlannedFailure } from './operations.ts';
import { checkValues } from './values.ts';

export interface Writer {
  readonly caller: string;
  /** The portal: its changes are over when they return, and planned failures pass it by. */
  readonly isPortal?: boolean;
}

function checkWritable(store: Store, { id, parentId }: Address, { isPortal }: Writer): void {
  for (const operation of store.running) {
    if (!sameId(operation.target.id, id)) continue;
    if (!isPortal) throw new ArmError(409, 'Conflict', 'Another operation on this resource is in progress.');
    finish(store, operation);
  }
  if (!parentId) return;
  const parent = store.find(parentId);
  if (!parent) throw notFound('ParentResourceNotFound');
  if (parent.body.properties.batchMode) throw badRequest('The rules of a batch rule set are written with the set.');
}

function endsAtOnce({ kind }: Address, action: Operation['action'], isNew: boolean): boolean {
  return kind === 'ruleSet' || (action === 'write' && (kind === 'wafPolicy' || (kind === 'originGroup' && isNew)));
}

function linkedDomains(store: Store, id: string): string[] {
  const routes = [store.find(id), ...store.under(id, 'route')];
  return routes.flatMap((route) => idsAt(route, 'body.properties.customDomains'));
}

function begin(store: Store, target: Resource, action: Operation['action'], writer: Writer): Operation {
  const previous = store.find(target.id);
  const failure =
    (action === 'delete' ? partnersFailure(store, target) : undefined) ??
    (writer.isPortal ? undefined : takePlannedFailure(store, target));
  const isImmediate = writer.isPortal || store.settings.synchronous || endsAtOnce(target, action, !previous);
  // With no operation to carry it, a failure is the answer.
  if (failure && isImmediate) throw new ArmError(400, failure.code, failure.message);

  const endsAt = store.clock.now() + (isImmediate ? 0 : store.settings.operationMs);
  const linked = linkedDomains(store, target.id);
  store.set(target);
  const kept = action === 'delete' ? [] : linkedDomains(store, target.id);
  for (const id of linked) if (!kept.some((other) => sameId(id, other))) store.unlinkedAt.set(id.toLowerCase(), endsAt);

  const { caller } = writer;
  const operation: Operation = {
    id: store.nextGuid(),
    target,
    action,
    caller,
    startedAt: store.clock.now(),
    endsAt,
    previous,
    failure,
    status: 'InProgress',
  };
  store.operations.set(operation.id, operation);
  store.running.add(operation);
  if (isImmediate) finish(store, operation);
  return operation;
}

export function put(store: Store, sentAddress: Address, sent: Json, writer: Writer): Operation {
  checkWritable(store, sentAddress, writer);
  if (isTracked(sentAddress.kind) && !sent.location) {
    throw new ArmError(400, 'LocationRequired', 'The location property is required for this definition.');
  }
  // Names keep the letter case that they were created with.
  const { id, parentId } = sentAddress;
  const parent = parentId && store.find(parentId);
  const address = store.find(id) ?? (parent ? addressOf(parent.id + id.slice(parent.id.length)) : sentAddress);
  const resource = { ...address, body: complete(store, address, structuredClone(sent)) };
  checkValues(store, resource);
  checkDependencies(store, resource);
  return begin(store, resource, 'write', writer);
}

export function patch(store: Store, address: Address, sent: Json, writer: Writer): Operation {
  const { kind, body } = store.get(address);
  if (kind === 'ruleSet' || kind === 'secret') throw methodNotAllowed('PATCH');
  const merged = kind === 'wafPolicy' && !writer.isPortal ? body : merge(body, sent);
  return put(store, address, { ...merged, ...('tags' in sent && { tags: sent.tags }) }, writer);
}

export function remove(store: Store, address: Address, writer: Writer): Operation {
  checkWritable(store, address, writer);
  const resource = store.get(address);
  checkDeletion(store, resource);
  const properties = { ...resource.body.properties, provisioningState: 'Deleting' };
  return begin(store, { ...resource, body: { ...resource.body, properties } }, 'delete', writer);
}

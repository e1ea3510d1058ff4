import { badRequest, duplicate, found } from '../errors.ts';
import { datedNow, type Version, type VersionObject } from '../model.ts';
import { applyInput, type Input, type Values } from '../schema/fields.ts';
import { fieldsOf, type Kind, traitsOf } from '../schema/kinds.ts';
import { changesBetween, recordEvent } from './events.ts';
import { domainConflict } from './hostnames.ts';
import { applyQuirks } from './quirks.ts';
import { assertUnlocked, findObject, objectsOf, type Scope } from './scope.ts';
import { danglingReferences } from './validation.ts';

export function getObject(version: Version, kind: Kind, name: string): VersionObject {
  return found(findObject(version, kind, name), kind, name);
}

export function createObject(scope: Scope, kind: Kind, input: Input): VersionObject {
  const { ctx, service, version } = scope;
  assertUnlocked(scope);
  if (service.type === 'wasm' && traitsOf(kind).vclOnly) throw badRequest(`A Compute service cannot have a ${kind}`);

  const values = checkedValues(scope, kind, input);
  const object = { ...datedNow(ctx), id: ctx.nextId(), name: String(values.name), values };
  save(version, kind, object);

  if (kind === 'acl') service.acls.set(object.id, { entries: new Map() });
  if (kind === 'dictionary') {
    service.dictionaries.set(object.id, { items: new Map(), writeOnly: values.write_only === true, updatedAt: null });
  }
  if (values.dynamic)
    service.dynamicSnippets.set(object.id, { ...datedNow(ctx), content: String(input.content ?? '') });

  announce(scope, kind, object, 'create', { new: values });
  return object;
}

export function updateObject(scope: Scope, kind: Kind, name: string, input: Input): VersionObject {
  const { ctx, version } = scope;
  assertUnlocked(scope);
  const before = getObject(version, kind, name);
  const values = checkedValues(scope, kind, input, before);
  const object = { ...before, name: String(values.name), values, updatedAt: ctx.now };
  save(version, kind, object);

  if (kind === 'backend') {
    version.memberships = version.memberships.map((m) => (m.backend === name ? { ...m, backend: object.name } : m));
  }
  announce(scope, kind, object, 'update', changesBetween(before.values, values));
  return object;
}

/** Whatever named the object keeps the name, and validation reports it. Memberships alone go with it. */
export function deleteObject(scope: Scope, kind: Kind, name: string): void {
  const { version } = scope;
  assertUnlocked(scope);
  const object = getObject(version, kind, name);
  version.objects = { ...version.objects, [kind]: objectsOf(version, kind).filter((other) => other !== object) };

  if (kind === 'backend' || kind === 'director') {
    version.memberships = version.memberships.filter((membership) => membership[kind] !== name);
  }
  announce(scope, kind, object, 'delete', { old: object.values });
}

function checkedValues(scope: Scope, kind: Kind, input: Input, current?: VersionObject): Values {
  const { version } = scope;
  const values = applyQuirks(
    kind,
    applyInput(fieldsOf(kind), input, current?.values),
    input,
    !current,
    scope.ctx.variants,
  );
  const namesake = findObject(version, kind, String(values.name));
  if (namesake && namesake !== current) throw duplicate(kind, namesake.name);
  const [dangling] = danglingReferences(version, kind, values);
  if (dangling) throw badRequest(dangling);
  const conflict = kind === 'domain' && domainConflict(scope, String(values.name));
  if (conflict) throw badRequest(conflict);
  return values;
}

function save(version: Version, kind: Kind, object: VersionObject): void {
  // Only one VCL file is the main one.
  const objects = objectsOf(version, kind).map((other) =>
    object.values.main ? { ...other, values: { ...other.values, main: false } } : other,
  );
  const index = objects.findIndex(({ id }) => id === object.id);
  version.objects = { ...version.objects, [kind]: index < 0 ? [...objects, object] : objects.with(index, object) };
}

function announce(
  { ctx, service, version }: Scope,
  kind: Kind,
  { name }: VersionObject,
  action: 'create' | 'update' | 'delete',
  metadata: object,
): void {
  const { event } = traitsOf(kind);
  if (!event) return;
  const label = event.charAt(0).toUpperCase() + event.slice(1).replace('_', ' ');
  const description = `${label} '${name}' was ${action}d on Version '${version.number}'`;
  recordEvent(ctx, service, `${event}.${action}`, description, metadata);
}

import type { Version } from '../model.ts';
import type { Values } from '../schema/fields.ts';
import { fieldsOf, KINDS, type Kind } from '../schema/kinds.ts';
import { domainConflict } from './hostnames.ts';
import { findObject, objectsOf, type Scope } from './scope.ts';

/** Why a version cannot be activated. Empty when it can. */
export function faultsOf(scope: Scope): string[] {
  const { ctx, service, version } = scope;
  const faults = KINDS.flatMap((kind) =>
    objectsOf(version, kind).flatMap(({ values }) => danglingReferences(version, kind, values)),
  );

  for (const { director, backend } of version.memberships) {
    if (!findObject(version, 'director', director))
      faults.push(`Backend '${backend}' is in unknown director '${director}'`);
    if (!findObject(version, 'backend', backend))
      faults.push(`Director '${director}' has unknown backend '${backend}'`);
  }

  const hasVersionlessDomain = [...ctx.data.domains.values()].some(({ serviceId }) => serviceId === service.id);
  if (objectsOf(version, 'domain').length === 0 && !hasVersionlessDomain) faults.push('Version has no domain');
  faults.push(...objectsOf(version, 'domain').flatMap(({ name }) => domainConflict(scope, name) ?? []));

  const vcls = objectsOf(version, 'vcl');
  if (vcls.length > 0 && !vcls.some(({ values }) => values.main)) faults.push('No custom VCL is the main one');

  if (service.type === 'wasm' && !version.package) faults.push('Version has no package');
  return faults;
}

export function danglingReferences(version: Version, kind: Kind, values: Values): string[] {
  return Object.entries(fieldsOf(kind)).flatMap(([key, { refersTo }]) => {
    const target = values[key];
    const isDangling = refersTo && target && !findObject(version, refersTo, String(target));
    return isDangling ? [`${kind} '${values.name}' refers to unknown ${refersTo} '${target}'`] : [];
  });
}

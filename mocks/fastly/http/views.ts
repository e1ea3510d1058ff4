import { CUSTOMER_ID } from '../identity.ts';
import type { Dated, Service, Variant, Version, VersionObject } from '../model.ts';
import { membersOf } from '../rules/memberships.ts';
import { objectsOf, type Scope } from '../rules/scope.ts';
import { toWire } from '../schema/fields.ts';
import { fieldsOf, isLogging, KINDS, type Kind, traitsOf } from '../schema/kinds.ts';

export function dates({ createdAt, updatedAt }: Dated): object {
  return { created_at: createdAt, updated_at: updatedAt };
}

export function serviceView(service: Service): object {
  return {
    ...dates(service),
    id: service.id,
    name: service.name,
    comment: service.comment,
    type: service.type,
    customer_id: CUSTOMER_ID,
    deleted_at: service.deletedAt,
    environments: environments(service),
    versions: service.versions.map((version) => versionView(service, version)),
  };
}

export function versionView(service: Service, version: Version): object {
  return {
    ...dates(version),
    number: version.number,
    service_id: service.id,
    comment: version.comment,
    active: service.active === version.number,
    locked: version.locked,
    deployed: false,
    staging: false,
    testing: false,
    deleted_at: null,
    environments: service.staged === version.number ? environments(service) : [],
  };
}

/** All that was recorded for a Compute service, which had no dictionary. */
const IN_COMPUTE_DETAILS: readonly Kind[] = ['backend', 'domain', 'healthcheck'];

/** A version with its core blocks, as `details` expands it. */
export function expandedVersionView(service: Service, version: Version, variants: ReadonlySet<Variant>): object {
  const isCompute = service.type === 'wasm';
  const lists = KINDS.flatMap((kind) => {
    const objects = objectsOf(version, kind).map((object) => embeddedView(version, kind, object));
    // Recorded for S3 and syslog in 2018, and only where there were some.
    if (isLogging(kind))
      return objects.length > 0 && !variants.has('details without logs') ? [[`${kind.split('/')[1]}s`, objects]] : [];
    const { detailsKey } = traitsOf(kind);
    const hasDictionaries =
      kind === 'dictionary' && objects.length > 0 && variants.has('Compute details with dictionaries');
    return detailsKey && (!isCompute || IN_COMPUTE_DETAILS.includes(kind) || hasDictionaries)
      ? [[detailsKey, objects]]
      : [];
  });
  const ofVcl = !isCompute && { wordpress: [], settings: version.settings };
  return { ...versionView(service, version), ...Object.fromEntries(lists), ...ofVcl };
}

export function objectView({ service, version }: Scope, kind: Kind, object: VersionObject): object {
  return {
    ...embeddedView(version, kind, object),
    ...dates(object),
    service_id: service.id,
    version: traitsOf(kind).quotesVersion ? String(version.number) : version.number,
    ...(kind === 'rate-limiters' ? { feature_update_available: false } : { deleted_at: null }),
  };
}

function embeddedView(version: Version, kind: Kind, object: VersionObject): object {
  return {
    ...toWire(fieldsOf(kind), object.values),
    ...(traitsOf(kind).hasId && { id: object.id }),
    ...(kind === 'director' && { backends: membersOf(version, object.name) }),
    ...(kind === 'resource' && { resource_type: 'config-store', href: null }),
  };
}

function environments({ id, staged }: Service): object[] {
  return staged === null ? [] : [{ name: 'staging', active_version: staged, service_id: id }];
}

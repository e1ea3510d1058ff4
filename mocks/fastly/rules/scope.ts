import { FastlyError } from '../errors.ts';
import type { Context, Service, Version, VersionObject } from '../model.ts';
import type { Kind } from '../schema/kinds.ts';

/** One version of one service, as one call sees it. */
export interface Scope {
  readonly ctx: Context;
  readonly service: Service;
  readonly version: Version;
}

export function assertUnlocked({ service, version }: Scope): void {
  if (!version.locked) return;
  throw new FastlyError(422, {
    msg: 'Version locked',
    detail: `Version '${version.number}' for service '${service.id}' is locked`,
  });
}

export function objectsOf(version: Version, kind: Kind): readonly VersionObject[] {
  return version.objects[kind] ?? [];
}

export function findObject(version: Version, kind: Kind, name: string): VersionObject | undefined {
  return objectsOf(version, kind).find((object) => object.name === name);
}

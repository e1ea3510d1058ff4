// Which version is which: the one that state describes, the one that is served, the one to compare.
import { oncePerObject } from '../../../core/collections.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isSecret, numberAt, type Secret, valueAt } from '../../../core/value/value.ts';
import type { Service, Version } from '../api/schemas.ts';

/** What a state says about versions. */
export interface RecordedVersions {
  /** False when no readable state holds the service, so that the rest says nothing. */
  isKnown: boolean;
  /** Whether an apply activates the version that it builds. */
  activates: boolean;
  /** The last active version that the provider saw. */
  active?: number;
  /** The version that state's blocks describe. */
  described?: number;
  /** The described version, when it waits for someone else to activate it. */
  pending?: number;
  /** Masked, if it has something like a key in it. */
  comment?: string | Secret;
}

export function recordedBy(resource: Resource | undefined): RecordedVersions {
  if (!resource || resource.fault) return { isKnown: false, activates: false };
  const state = resource.fields;
  // Old providers have no such flag, and always activate.
  const activates = valueAt(state, 'activate') !== false;
  const active = numberAt(state, 'active_version') || undefined;
  const cloned = numberAt(state, 'cloned_version') || undefined;
  const pending = !activates && cloned !== active ? cloned : undefined;
  const comment = valueAt(state, 'version_comment');
  return {
    isKnown: true,
    activates,
    active,
    described: pending ?? active,
    pending,
    comment: typeof comment === 'string' || isSecret(comment) ? comment : undefined,
  };
}

export function activeVersion(service: Service): number | undefined {
  return service.versions.find(({ active }) => active)?.number;
}

export function isServing(service: Service): boolean {
  return activeVersion(service) !== undefined && !service.paused;
}

export function lockedVersions(service: Service): Version[] {
  return service.versions.filter(({ locked }) => locked);
}

export function isLocked(service: Service, version: number | undefined): version is number {
  return service.versions.some(({ number, locked }) => locked && number === version);
}

export function lastChangedFirst(service: Service): Version[] {
  return lockedVersions(service).sort((a, b) => b.updated_at - a.updated_at || b.number - a.number);
}

export function isStaged({ environments }: Version): boolean {
  return environments?.some(({ name }) => name === 'staging') ?? false;
}

/** When the service or one of its locked versions last changed. Activating and deactivating move this. */
export function lastChange(service: Service): number {
  return lockedVersions(service).reduce((latest, { updated_at }) => Math.max(latest, updated_at), service.updated_at);
}

/** Moves with every activation, deactivation and edit of the service itself, even one that was undone. Drafts do not move it. */
export const listingStamp = oncePerObject((service: Service): string => {
  const { name, comment, paused, updated_at } = service;
  const locked = lockedVersions(service).map(({ number, active, updated_at }) => `${number} ${active} ${updated_at}`);
  return contentHash([name, comment, Boolean(paused), updated_at, locked.sort()]);
});

/**
 * The versions that `number` descends from, nearest first. Fastly records no parents, but a version is updated
 * when it stops serving, so the lower one that changed last is the one that was served before.
 */
export function lineOf(service: Service, number: number): number[] {
  const line = [number];
  for (const version of lastChangedFirst(service)) if (version.number < (line.at(-1) ?? 0)) line.push(version.number);
  return line;
}

/** An apply has just activated a version that this read does not show yet. */
export function lagsBehindState(service: Service, { activates, active }: RecordedVersions): boolean {
  return (
    activates &&
    isServing(service) &&
    active !== undefined &&
    !lockedVersions(service).some(({ number }) => number >= active)
  );
}

/** A pending version is compared in place of the served one, until something newer than it is served. */
export function versionToCompare(service: Service, recorded: RecordedVersions, served: number | undefined): number {
  if (recorded.pending !== undefined && (served ?? 0) <= recorded.pending) return recorded.pending;
  return served ?? recorded.described ?? Math.max(1, ...service.versions.map(({ number }) => number));
}

export function label(version: number): string;
export function label(version: number | undefined): string | undefined;
export function label(version: number | undefined): string | undefined {
  return version === undefined ? undefined : `v${version}`;
}

/** What is worth knowing about versions without being drift. */
export function versionNotes(service: Service, recorded: RecordedVersions, compared: number): string[] {
  const active = service.versions.find((version) => version.active);
  const notes: string[] = [];
  if (compared === recorded.pending && compared !== active?.number) {
    notes.push(
      `State describes v${compared}, which waits to be activated (activate = false). It is compared with that version.`,
    );
  }
  if (active && recorded.active !== undefined && active.number !== recorded.active) {
    const isRollback = active.number < recorded.active;
    notes.push(`${isRollback ? 'Rollback: ' : ''}v${active.number} is active, and state recorded v${recorded.active}.`);
  }
  if (active?.number === compared && typeof recorded.comment === 'string' && recorded.comment !== active.comment) {
    notes.push("The active version's comment differs from state's. That is cosmetic.");
  }
  const drafts = service.versions
    .filter(({ locked, number }) => !locked && number > compared)
    .map(({ number }) => label(number));
  if (drafts.length > 0) notes.push(`Newer drafts are not served, so they are not drift: ${drafts.join(', ')}.`);
  return notes;
}

import { badRequest, found } from '../errors.ts';
import { type Context, datedNow, type Service, type Version, type VersionContent } from '../model.ts';
import { SETTINGS_FIELDS } from '../schema/blocks.ts';
import { applyInput } from '../schema/fields.ts';
import { recordEvent } from './events.ts';
import { holdDomains } from './hostnames.ts';
import { objectsOf, type Scope } from './scope.ts';
import { faultsOf } from './validation.ts';

const EMPTY: VersionContent = {
  comment: '',
  objects: {},
  memberships: [],
  settings: applyInput(SETTINGS_FIELDS, {}),
  imageOptimizer: null,
  http3: null,
  package: null,
};

export function getVersion(service: Service, number: number): Version {
  return found(service.versions[number - 1], 'version', number);
}

/** The active version, else the one last active, else the newest. */
export function currentVersion(service: Service): Version {
  return getVersion(service, service.activations.at(-1) ?? service.versions.length);
}

export function addEmptyVersion(ctx: Context, service: Service, comment = ''): Version {
  const version = append(ctx, service, { ...EMPTY, comment }, false);
  announce({ ctx, service, version }, 'create', 'was created');
  return version;
}

export function cloneVersion({ ctx, service, version: source }: Scope): Version {
  // Rate limiters are the one kind whose ids do not survive a clone.
  const limiters = objectsOf(source, 'rate-limiters').map((limiter) => ({ ...limiter, id: ctx.nextId() }));
  const version = append(ctx, service, { ...source, objects: { ...source.objects, 'rate-limiters': limiters } }, true);
  announce({ ctx, service, version }, 'clone', 'was created as a clone');
  return version;
}

/** Allowed on a locked version too. */
export function setVersionComment(scope: Scope, comment: string): void {
  scope.version.comment = comment;
  announce(scope, 'update', 'was updated');
}

export function lockVersion(scope: Scope): void {
  scope.version.locked = true;
  announce(scope, 'lock', 'was locked');
}

export function activateVersion(scope: Scope): void {
  const { ctx, service, version } = scope;
  assertValid(scope);
  if (service.active !== null) getVersion(service, service.active).updatedAt = ctx.now;
  // Only a version that has never served resumes a paused service.
  if (!service.activations.includes(version.number)) service.paused = false;
  service.active = version.number;
  holdDomains(scope);
  service.activations.push(version.number);
  version.locked = true;
  announce(scope, 'activate', 'was activated');
}

export function deactivateVersion(scope: Scope): void {
  const { service, version } = scope;
  if (service.active !== version.number) throw badRequest(`Version '${version.number}' is not active`);
  service.active = null;
  announce(scope, 'deactivate', 'was deactivated');
}

export function stageVersion(scope: Scope): void {
  assertValid(scope);
  scope.service.staged = scope.version.number;
}

export function unstageVersion({ service, version }: Scope): void {
  if (service.staged !== version.number) throw badRequest(`Version '${version.number}' is not staged`);
  service.staged = null;
}

function append(ctx: Context, service: Service, content: VersionContent, isClone: boolean): Version {
  const version = { ...content, ...datedNow(ctx), number: service.versions.length + 1, locked: false, isClone };
  service.versions.push(version);
  return version;
}

function assertValid(scope: Scope): void {
  const faults = faultsOf(scope);
  if (faults.length > 0) throw badRequest(faults.join('\n'));
}

function announce({ ctx, service, version }: Scope, action: string, outcome: string): void {
  version.updatedAt = ctx.now;
  recordEvent(ctx, service, `version.${action}`, `Version '${version.number}' ${outcome}`);
}

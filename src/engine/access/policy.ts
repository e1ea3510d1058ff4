// What the configuration says about states and services. Everything in it is a glob, and never code.

import type { ServiceReport } from '../../core/diff/report.ts';
import { type Mask, maskPaths, unionOfPaths } from '../../core/secrets/mask.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { Ignore, Resource } from '../../core/value/resource.ts';
import type { Path } from '../../core/value/value.ts';

export interface Policy {
  /** State names, by environment label. */
  labels: Readonly<Record<string, readonly string[]>>;
  /** Names or ids of services that may be off. */
  standby: readonly string[];
  ignores: readonly (Ignore & { service?: string; resource?: string })[];
  secrets: readonly { path: Path; resource?: string }[];
  /** Names of pushed or dropped states that repairs may rely on. */
  trustedPushes: readonly string[];
  /** Each with globs of the state names that it covers, and of the names or ids of the services that those own. */
  pushSources?: readonly { states: readonly string[]; owns: readonly string[] }[];
  /** False keeps changes to contents that no state manages off the timeline, and spares their calls. */
  recordsContents?: boolean;
  /** Globs of the labels whose services are repaired only with a second person's approval. */
  approvalLabels?: readonly string[];
  /** How long a new problem may be an apply that has not written its state yet. */
  settleTimeMs?: number;
  /** For what plans report of the types that Driftline does not read. */
  plans?: {
    /** Globs of other providers' types to report too. */
    types?: readonly string[];
    /** Whoever sets it relies on plans, and so is told when they stop. */
    staleAfterMs?: number;
    /** No plan is made with `-refresh=false`. */
    areRefreshed?: boolean;
  };
}

export const NO_POLICY: Policy = { labels: {}, standby: [], ignores: [], secrets: [], trustedPushes: [] };

type Named = Pick<ServiceReport, 'id' | 'name'>;

export function labelsOf({ labels }: Policy, stateNames: readonly string[]): string[] {
  return Object.keys(labels).filter((label) => matchesAny(labels[label] ?? [], ...stateNames));
}

export function approvalLabelsAmong({ approvalLabels = [] }: Policy, labels: readonly string[]): string[] {
  return labels.filter((label) => matchesAny(approvalLabels, label));
}

export function isTrustedPush({ trustedPushes }: Policy, stateName: string): boolean {
  return matchesAny(trustedPushes, stateName);
}

/** Equal for pushed states that the same push sources cover, and so the same people can write. */
export function senderOf({ pushSources = [] }: Policy, stateName: string): string {
  return JSON.stringify(pushSources.flatMap(({ states }, index) => (matchesAny(states, stateName) ? [index] : [])));
}

export function isNamedOwner({ pushSources = [] }: Policy, stateName: string, { id, name }: Named): boolean {
  return pushSources.some(({ states, owns }) => matchesAny(states, stateName) && matchesAny(owns, id, name));
}

export function withSecretPaths(resource: Resource, paths: readonly Path[], mask: Mask): Resource {
  const secretPaths = unionOfPaths(resource.secretPaths, paths);
  if (secretPaths.length === resource.secretPaths.length) return resource;
  const declared = resource.declared && {
    ...resource.declared,
    fields: maskPaths(resource.declared.fields, secretPaths, mask),
  };
  return { ...resource, secretPaths, declared, fields: maskPaths(resource.fields, secretPaths, mask) };
}

export function configuredSecrets(address: string, { secrets }: Policy): Path[] {
  return secrets.filter(({ resource: glob = '*' }) => matchesAny([glob], address)).map(({ path }) => path);
}

export function withConfiguredSecrets(resource: Resource, policy: Policy, mask: Mask): Resource {
  return withSecretPaths(resource, configuredSecrets(resource.address, policy), mask);
}

export function configuredIgnores(address: string, { id, name }: Named, { ignores }: Policy): Ignore[] {
  return ignores
    .filter(({ service = '*', resource = '*' }) => matchesAny([service], id, name) && matchesAny([resource], address))
    .map(({ path, reason }) => ({ path, reason }));
}

export function withConfiguredIgnores(resource: Resource, service: Named, policy: Policy): Resource {
  return { ...resource, ignores: [...resource.ignores, ...configuredIgnores(resource.address, service, policy)] };
}

export function isStandby({ standby }: Policy, { id, name = id }: { id: string; name?: string }): boolean {
  return matchesAny(standby, id, name);
}

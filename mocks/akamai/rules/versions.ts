import { AkamaiError, forbidden } from '../errors.ts';
import type { Asset, Version } from '../model.ts';
import type { Store } from '../store.ts';
import { isFrozen } from './status.ts';

export type Content = Pick<Version, 'rules' | 'hostnames' | 'ruleFormat' | 'note'>;

export function getVersion(asset: Asset, number = asset.versions.length): Version {
  const version = asset.versions[number - 1];
  if (!version) throw new AkamaiError(404, 'property-version/not-found', `${asset.name} has no version ${number}.`);
  return version;
}

/** Content is replaced and never edited in place, so versions can share it. */
export function addVersion(
  store: Store,
  asset: Asset,
  { rules, hostnames, ruleFormat, note }: Content,
  user: string,
): Version {
  const version = {
    number: asset.versions.length + 1,
    rules,
    hostnames,
    ruleFormat,
    note,
    updatedByUser: user,
    updatedAt: store.clock.now(),
    etags: { version: store.nextEtag(), rules: store.nextEtag(), hostnames: store.nextEtag() },
  };
  asset.versions.push(version);
  return version;
}

export function assertEditable(store: Store, asset: Asset, { number }: Version): void {
  if (!isFrozen(asset, number, store.clock.now())) return;
  throw new AkamaiError(
    403,
    'property-version/already-activated',
    `Version ${number} has been activated and cannot change.`,
  );
}

export function assertVersionsHoldHostnames(asset: Asset): void {
  if (asset.bucket || asset.kind === 'include') throw forbidden(`The versions of ${asset.name} hold no hostnames.`);
}

/** Giving no etag is allowed, and overwrites whatever is there. */
export function assertEtag(current: string, given: string | undefined): void {
  if (given !== undefined && given !== current)
    throw new AkamaiError(412, 'etag-conflict', 'The etag is not the current one.');
}

export function saveVersion(store: Store, version: Version, changes: Partial<Content>, user: string): void {
  Object.assign(version, changes, { updatedByUser: user, updatedAt: store.clock.now() });
  version.etags.version = store.nextEtag();
  if (changes.rules) version.etags.rules = store.nextEtag();
  if (changes.hostnames) version.etags.hostnames = store.nextEtag();
}

import { parse, versionInput } from '../../input.ts';
import { type Asset, NETWORKS, type Network, type Version } from '../../model.ts';
import { activeVersion } from '../../rules/status.ts';
import { behaviorsNamed } from '../../rules/tree.ts';
import { addVersion, assertEtag, getVersion } from '../../rules/versions.ts';
import { byId, hasId } from '../../store.ts';
import { assetOf, type Call, created, linkTo, pageOf, type Routes, tagged, versionOf } from '../call.ts';
import { assetView, nameView, ownerView, versionView } from '../views.ts';

const LISTED_VERSIONS = 500;

function listed({ now }: Call, asset: Asset, versions: readonly Version[]): object {
  const items = versions.map((version) => versionView(asset, version, now));
  return { ...nameView(asset), ...ownerView(asset), assetId: asset.assetId, versions: { items } };
}

function uses({ rules }: Version, include: Asset): boolean {
  return behaviorsNamed(rules, 'include').some(({ element }) => hasId(include.id, String(element.options.id)));
}

export const versionRoutes: Routes = {
  'GET /:assets/:id/versions': (call) => {
    const asset = assetOf(call);
    const { offset, limit } = pageOf(call, LISTED_VERSIONS);
    return listed(call, asset, asset.versions.toReversed().slice(offset, offset + limit));
  },
  'GET /:assets/:id/versions/:version': (call) => {
    const { asset, version } = versionOf(call);
    tagged(call, version.etags.version);
    return listed(call, asset, [version]);
  },
  'POST /:assets/:id/versions': (call) => {
    const asset = assetOf(call);
    const { createFromVersion, createFromVersionEtag } = parse(versionInput, call.input);
    const base = getVersion(asset, createFromVersion);
    assertEtag(base.etags.version, createFromVersionEtag);
    const { number } = addVersion(call.store, asset, base, call.user);
    return { versionLink: created(call, linkTo(asset, `versions/${number}`)) };
  },
  'GET /includes/:id/parents': (call) => {
    const include = byId(call.store.assets, String(call.params.id));
    const parents = call.store.assets.filter((asset) => {
      const inUse = [asset.versions.length, ...NETWORKS.map((network) => activeVersion(asset, network, call.now))];
      return inUse.some((number) => number !== null && uses(getVersion(asset, number), include));
    });
    return { properties: { items: parents.map((parent) => assetView(parent, call.now)) } };
  },
  'GET /properties/:id/versions/:version/includes': (call) => {
    const { asset, version } = versionOf(call);
    const isServed = (include: Asset, network: Network): boolean => {
      const active = activeVersion(asset, network, call.now);
      return active !== null && uses(getVersion(asset, active), include);
    };
    const items = call.store.assets
      .filter((include) => include.kind === 'include' && uses(version, include))
      .map((include) => ({
        ...assetView(include, call.now),
        isIncludeUsedInStagingVersion: isServed(include, 'STAGING'),
        isIncludeUsedInProductionVersion: isServed(include, 'PRODUCTION'),
      }));
    return { includes: { items } };
  },
};

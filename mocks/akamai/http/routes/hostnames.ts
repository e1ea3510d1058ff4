import { AkamaiError } from '../../errors.ts';
import { bucketInput, hostnameInput, networkInput, parse } from '../../input.ts';
import { type Asset, type BucketChange, type Hostname, NETWORKS, type Version } from '../../model.ts';
import { acceptHostnames, activeHostnames, bucketOf, changeBucket } from '../../rules/hostnames.ts';
import { rolloutStatus } from '../../rules/status.ts';
import { hostnameErrorsOf } from '../../rules/validation.ts';
import { assertEditable, assertEtag, assertVersionsHoldHostnames, saveVersion } from '../../rules/versions.ts';
import { byId, digest } from '../../store.ts';
import { assetOf, type Call, created, ifMatch, linkTo, pageOf, type Routes, tagged, versionOf } from '../call.ts';
import { holderView, ownerView, rolloutView } from '../views.ts';

function withCertStatus(hostname: Hostname): object {
  if (hostname.certProvisioningType !== 'DEFAULT') return hostname;
  const validationCname = {
    hostname: `_acme-challenge.${hostname.cnameFrom}`,
    target: `${hostname.cnameFrom}.validation.example.net`,
  };
  return {
    ...hostname,
    certStatus: { validationCname, staging: [{ status: 'DEPLOYED' }], production: [{ status: 'DEPLOYED' }] },
  };
}

/** At Akamai each has one, and a test need not create its edge hostnames. */
function withEdgeHostnameId(hostname: Hostname): Hostname {
  return { edgeHostnameId: `ehn_${Number.parseInt(digest(hostname.cnameTo).slice(0, 8), 16)}`, ...hostname };
}

function hostnamesView(call: Call, asset: Asset, { number, etags, hostnames }: Version): object {
  const listed = hostnames.map(withEdgeHostnameId);
  const items = call.url.searchParams.get('includeCertStatus') === 'true' ? listed.map(withCertStatus) : listed;
  const errors = call.url.searchParams.get('validateHostnames') === 'true' ? hostnameErrorsOf(hostnames) : [];
  return {
    ...holderView(asset),
    propertyVersion: number,
    ...tagged(call, etags.hostnames),
    hostnames: { items },
    ...(errors.length > 0 && { errors }),
  };
}

/** One row per hostname, with the fields of each network that serves it. */
function activeRows({ url, now }: Call, asset: Asset): object[] {
  const only = url.searchParams.get('network');
  const rows = new Map<string, object>();
  for (const network of only === null ? NETWORKS : [parse(networkInput, only)]) {
    const side = network.toLowerCase();
    for (const { cnameFrom, cnameType, cnameTo, edgeHostnameId, certProvisioningType, ...settings } of activeHostnames(
      asset,
      network,
      now,
    )) {
      rows.set(cnameFrom, {
        cnameFrom,
        cnameType,
        ...settings,
        ...rows.get(cnameFrom),
        [`${side}CnameTo`]: cnameTo,
        [`${side}EdgeHostnameId`]: edgeHostnameId,
        [`${side}CertType`]: certProvisioningType,
      });
    }
  }
  return [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}

/** A link leaves out the account switch key, which the client must add to every call itself. */
function paged(
  call: Call,
  all: readonly object[],
): { items: object[]; totalItems: number; currentItemCount: number; nextLink?: string } {
  const { offset, limit } = pageOf(call, call.store.settings.hostnamesPerPage);
  const items = all.slice(offset, offset + limit);
  const query = new URLSearchParams(call.url.search);
  query.delete('accountSwitchKey');
  query.set('offset', String(offset + limit));
  query.set('limit', String(limit));
  const nextLink = offset + limit < all.length ? `${call.url.pathname}?${query}` : undefined;
  return { items, totalItems: all.length, currentItemCount: items.length, nextLink };
}

function changeView(asset: Asset, change: BucketChange, now: number): object {
  return {
    hostnameActivationId: change.id,
    ...rolloutView(asset, change, now),
    activationType: 'ACTIVATE',
    status: rolloutStatus(change, now),
  };
}

export const hostnameRoutes: Routes = {
  'GET /properties/:id/versions/:version/hostnames': (call) => {
    const { asset, version } = versionOf(call);
    if (version.hostnames.length === 0 && call.store.settings.failsOnNoHostnames)
      throw new AkamaiError(500, 'http/internal-server-error', 'The hostnames could not be read.');
    return hostnamesView(call, asset, version);
  },
  'PUT /properties/:id/versions/:version/hostnames': (call) => {
    const { asset, version } = versionOf(call);
    const hostnames = acceptHostnames(call.store, parse(hostnameInput.array(), call.input));
    assertVersionsHoldHostnames(asset);
    assertEditable(call.store, asset, version);
    assertEtag(version.etags.hostnames, ifMatch(call));
    saveVersion(call.store, version, { hostnames }, call.user);
    return hostnamesView(call, asset, version);
  },
  'GET /properties/:id/hostnames': (call) => {
    const asset = assetOf(call);
    return { ...holderView(asset), hostnames: paged(call, activeRows(call, asset)) };
  },
  'PATCH /properties/:id/hostnames': (call) => {
    const asset = assetOf(call);
    const { id, add } = changeBucket(
      call.store,
      asset,
      parse(bucketInput, call.input),
      call.store.settings.activationMs,
    );
    return {
      activationLink: created(call, linkTo(asset, `hostname-activations/${id}`)),
      activationId: id,
      hostnames: add,
    };
  },
  'GET /properties/:id/hostname-activations': (call) => {
    const asset = assetOf(call);
    const { items, ...paging } = paged(
      call,
      bucketOf(asset)
        .toReversed()
        .map((change) => changeView(asset, change, call.now)),
    );
    return call.store.settings.nextLinkOfChanges === 'at-top'
      ? { ...ownerView(asset), ...paging, hostnameActivations: { items } }
      : { ...ownerView(asset), hostnameActivations: { items, ...paging } };
  },
  'GET /properties/:id/hostname-activations/:activation': (call) => {
    const asset = assetOf(call);
    const change = byId(bucketOf(asset), String(call.params.activation));
    return { ...ownerView(asset), hostnameActivations: { items: [changeView(asset, change, call.now)] } };
  },
};

import type { CpCode, EdgeHostname } from '../../model.ts';
import { ACCOUNT_ID, byId } from '../../store.ts';
import { assetOf, assetsOf, type Call, groupOf, inGroup, type Routes } from '../call.ts';
import { assetView, instant, ownerView } from '../views.ts';

function edgeHostnameView(edge: EdgeHostname): object {
  const { id, domain, productId, ipVersionBehavior, useCases, httpsServiceBinding } = edge;
  const labels = domain.split('.');
  return {
    edgeHostnameId: id,
    edgeHostnameDomain: domain,
    productId,
    domainPrefix: labels.slice(0, -2).join('.'),
    domainSuffix: labels.slice(-2).join('.'),
    secure: domain.endsWith('.edgekey.net'),
    ipVersionBehavior,
    useCases,
    httpsServiceBinding,
  };
}

function cpCodeView({ id, name, createdAt, productId }: CpCode): object {
  return { cpcodeId: id, cpcodeName: name, createdDate: instant(createdAt), productIds: [productId] };
}

function listed(call: Call, key: string, items: object[]): object {
  const { id, contractId } = groupOf(call);
  return { ...ownerView({ contractId, groupId: id }), [key]: { items } };
}

/** Edge hostnames belong to the contract, so any of its groups sees them. */
function edgeHostnamesOf(call: Call): EdgeHostname[] {
  const group = groupOf(call);
  return call.store.edgeHostnames.filter(({ contractId }) => contractId === group.contractId);
}

export const inventoryRoutes: Routes = {
  'GET /groups': ({ store }) => ({
    accountId: ACCOUNT_ID,
    accountName: 'Example Media',
    groups: {
      items: store.groups.map(({ id, name, contractId }) => ({
        groupName: name,
        groupId: id,
        contractIds: [contractId],
      })),
    },
  }),
  'GET /contracts': ({ store }) => {
    const ids = [...new Set(store.groups.map(({ contractId }) => contractId))];
    return {
      accountId: ACCOUNT_ID,
      contracts: { items: ids.map((contractId) => ({ contractId, contractTypeName: 'DIRECT_CUSTOMER' })) },
    };
  },
  'GET /:assets': (call) => ({
    [String(call.params.assets)]: { items: inGroup(call, assetsOf(call)).map((asset) => assetView(asset, call.now)) },
  }),
  'GET /:assets/:id': (call) => ({ [String(call.params.assets)]: { items: [assetView(assetOf(call), call.now)] } }),
  'GET /edgehostnames': (call) => listed(call, 'edgeHostnames', edgeHostnamesOf(call).map(edgeHostnameView)),
  'GET /edgehostnames/:id': (call) =>
    listed(call, 'edgeHostnames', [edgeHostnameView(byId(edgeHostnamesOf(call), String(call.params.id)))]),
  'GET /cpcodes': (call) => listed(call, 'cpcodes', inGroup(call, call.store.cpCodes).map(cpCodeView)),
  'GET /cpcodes/:id': (call) =>
    listed(call, 'cpcodes', [cpCodeView(byId(inGroup(call, call.store.cpCodes), String(call.params.id)))]),
};

// Walks every type of a CDN's main API (contract/families has the others):
// destroying one that is in use raises a rule that its kind declares, or is declared harmless.

import { expect, test } from 'vitest';
import { propertyResource } from '../../mocks/akamai/terraform.ts';
import { associationResource, disableLinkResource } from '../../mocks/azure/terraform/resources.ts';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { akamai } from '../../src/providers/akamai/index.ts';
import { AKAMAI_KINDS } from '../../src/providers/akamai/kinds/table.ts';
import { BUILD_ORDER } from '../../src/providers/azure/ids.ts';
import { AZURE_KINDS } from '../../src/providers/azure/kinds/table.ts';
import { fastly } from '../../src/providers/fastly/index.ts';
import { FASTLY_KINDS } from '../../src/providers/fastly/kinds/table.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { createAkamaiWorld } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { blockersOf, changed, resource, review } from '../support/review.ts';
import { createWorld } from '../support/world.ts';

const AZURE_TYPES = [
  ...BUILD_ORDER.map((kind) => kind.replace('-', '_')),
  'custom_domain_association',
  'route_disable_link_to_default_domain',
].map((suffix) => `azurerm_cdn_frontdoor_${suffix}`);

/** Each gives a plan's resources, the first of `type` among them in use. */
const IN_USE = {
  async fastly(type) {
    const { attributes } = serviceResource((await createWorld()).account, 'shop').instances[0];
    const contents = {
      ...{ id: 'shop/1', service_id: 'shop', store_id: 's', domain_id: 'd', fqdn: 'www.example.com' },
      ...{ items: { a: '1' }, entries: { a: '1' }, entry: [{ ip: '192.0.2.1' }], content: '# VCL' },
    };
    return [resource(type, fastly.of({ type }).kind.endsWith('-service') ? attributes : contents)];
  },
  async akamai(type) {
    const { account, id } = await createAkamaiWorld();
    const property = propertyResource(account, id);
    const edge_hostname = property.instances[0].attributes.hostnames[0].cname_to;
    const owner = type === 'akamai_property' ? {} : { property_id: id, include_id: 'inc_1' };
    return [
      resource(type, { id: '1', network: 'PRODUCTION', production_version: 1, edge_hostname, ...owner }),
      property,
    ];
  },
  async azure() {
    const { account, ids, resources } = await createAzureWorld();
    const [secret, api] = [`${ids.id}/secrets/certificate`, ids.route('main', 'api')];
    const tls = [{ certificate_type: 'CustomerCertificate', cdn_frontdoor_secret_id: secret }];
    const all = [
      ...changed(resources(), ids.domain('www'), { tls }),
      resource('azurerm_cdn_frontdoor_secret', { id: secret }),
      associationResource(account, ids.domain('www')),
      disableLinkResource(account, api),
    ];
    const preferred = [ids.origin('api', 'only'), ids.domain('www')];
    const isPreferred = ({ instances }) => preferred.includes(instances[0].attributes.id);
    return all.toSorted((a, b) => isPreferred(b) - isPreferred(a));
  },
};

const KINDS = { fastly: fastly, akamai: akamai, azure: AZURE_KINDS };
const typesOf = ({ table }) => Object.values(table).flatMap(({ types }) => Object.keys(types));
const TYPES = { fastly: typesOf(FASTLY_KINDS), akamai: typesOf(AKAMAI_KINDS), azure: AZURE_TYPES };

test.each(PROVIDERS.flatMap((provider) => TYPES[provider.name].map((type) => [type, provider])))(
  'destroying a %s',
  async (type, provider) => {
    const before = await IN_USE[provider.name](type);
    const doomed = before.find((one) => one.type === type);
    const { kind } = provider.recognise({ type, attributes: doomed.instances[0].attributes });
    const result = await review(
      planDocument(
        before,
        before.filter((one) => one !== doomed),
      ),
    );
    const raised = result.hazards.map(({ rule }) => rule);
    const { deletion } = KINDS[provider.name].of({ kind, type });

    expect(blockersOf(result)).toEqual([]);
    if ('harmless' in deletion) expect(result.verdict).toBe('clear');
    else expect(deletion.rules).toContain(raised[0]);
  },
);

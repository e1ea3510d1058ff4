// What someone added to a managed service where its state has no place for it: a versionless domain, or a product.

import { groupBy, once } from '../../../core/collections.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { isUnder } from '../../../core/value/glob.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { LastGood } from '../../kit/read/cache.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import type { Domain, Service } from '../api/schemas.ts';
import { PRODUCT_FIELDS, PRODUCTS } from '../fields/service.ts';
import { hasField, isDomain, platformOf } from '../kinds/index.ts';
import { activeVersion, recordedBy } from './versions.ts';

const UNMANAGED_DOMAIN = 'fastly/unmanaged-domain';
export const UNMANAGED_PRODUCT = 'fastly/unmanaged-product';

export type FindAdditions = (
  service: ManagedService,
  live: Service,
) => Promise<{ findings: Finding[]; notes: string[] }>;

/** The account's versionless domains, read at most once in a pass. */
export function allDomains({ once, http }: ReadContext): Promise<Domain[]> {
  return once('domains', () => new FastlyClient(http).domains());
}

/** One list of the domains and one for each product serve the whole account. A pass reads each once at most. */
export function unmanagedAdditions(context: ReadContext): FindAdditions {
  const { fleet, cache, purpose, priority } = context;
  const client = new FastlyClient(context.http);
  // Confirming bad news spares these lists: what they leave out is none.
  const isDue = purpose === 'scan' ? priority !== 'watch' : purpose === 'service' && context.isAfresh;
  const resources = fleet.flatMap((service) => service.resources);
  const unlinkedDomains = once(async () => {
    const links = resources.filter((one) => isDomain(one) && (one.fault || hasField(one, 'service_id')));
    const linked = new Set(links.map(({ id }) => id));
    const { value, fault } = await cache.occasionally(
      'domains',
      [...linked].sort().join(),
      () => allDomains(context),
      isDue,
    );
    const unlinked = value?.filter(({ id }) => !linked.has(id));
    return { fault, value: unlinked && groupBy(unlinked, ({ service_id }) => String(service_id)) };
  });
  const products = once(() => {
    // An apply that drops the block switches the products off, so an older list would be wrong.
    const basis = resources.filter(leavesProductsOut).map(({ id }) => id);
    const lists = Object.keys(PRODUCT_FIELDS).map(async (product) => {
      const read = async (): Promise<ReadonlySet<string>> => new Set(await client.servicesWith(product));
      return { product, ...(await cache.occasionally(`product ${product}`, basis.sort().join(), read, isDue)) };
    });
    return Promise.all(lists);
  });
  return async (service, live) => {
    const main = service.resources.find(platformOf);
    if (!main || main.fault) return { findings: [], notes: [] };
    const [ofDomains, ofProducts] = await Promise.all([unlinkedDomains(), leavesProductsOut(main) ? products() : []]);
    const findings = [
      ...domainFindings(service, ofDomains),
      ...ofProducts.flatMap((list) => productFindings(service, list, willBeSwitchedOff(main, live))),
    ];
    const productFault = ofProducts.find(({ fault }) => fault)?.fault;
    return {
      findings: findings.filter(({ path }) => !main.ignores.some((ignore) => isUnder(path, ignore.path))),
      notes: [
        ...(ofDomains.fault ? [`Whether it has domains outside its state is not known. ${ofDomains.fault}`] : []),
        ...(productFault ? [`Whether it has products outside its state is not known. ${productFault}`] : []),
      ],
    };
  };
}

function leavesProductsOut(resource: Resource): boolean {
  return platformOf(resource) !== undefined && !resource.fault && !hasField(resource, PRODUCTS);
}

/**
 * The provider reads a block that state lacks only when it finds another version active than it recorded. It then
 * sees products that the code does not ask for.
 */
function willBeSwitchedOff(main: Resource, live: Service): boolean {
  const [{ activates, active }, now] = [recordedBy(main), activeVersion(live)];
  return activates && now !== undefined && now !== active;
}

function domainFindings({ id, knownFindings }: ManagedService, { value }: LastGood<Map<string, Domain[]>>): Finding[] {
  if (!value) return knownFindings.filter(({ rule }) => rule === UNMANAGED_DOMAIN);
  return (value.get(id) ?? []).map(({ fqdn }) => ({
    rule: UNMANAGED_DOMAIN,
    severity: 'low',
    path: ['domain', fqdn.toLowerCase()],
    title: `${fqdn} is attached, and no state links it`,
    message: `The domain ${fqdn} is attached to this service outside its versions, and no state that Driftline watches links it. No plan shows it, and an apply leaves it. Import it, detach it, or accept this if something else owns it.`,
    acceptable: true,
  }));
}

function productFindings(
  { id, knownFindings }: ManagedService,
  { product, value }: LastGood<ReadonlySet<string>> & { product: string },
  isAtRisk: boolean,
): Finding[] {
  if (!value) return knownFindings.filter(({ rule, path }) => rule === UNMANAGED_PRODUCT && path[1] === product);
  if (!value.has(id)) return [];
  const fate = isAtRisk
    ? 'A version was activated outside Terraform, which makes the provider read the products, so the next apply would switch it off.'
    : 'An apply leaves it on for now. Once a version is activated outside Terraform, the next apply switches it off.';
  return [
    {
      rule: UNMANAGED_PRODUCT,
      severity: isAtRisk ? 'medium' : 'low',
      path: [PRODUCTS, product],
      title: isAtRisk ? `The next apply would switch ${product} off` : `${product} is on, and not in state`,
      message: `The product ${product} is on, and state has no ${PRODUCTS} block. ${fate} Declare it in the code to keep it.`,
      acceptable: true,
    },
  ];
}

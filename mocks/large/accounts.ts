// Large accounts of ordinary services, for counting calls and for the benchmark.
import type { Account as AkamaiAccount } from '../akamai/console/account.ts';
import { activationResource, propertyResource } from '../akamai/terraform.ts';
import { siteTree } from '../akamai/trees.ts';
import type { Account as FastlyAccount } from '../fastly/console/account.ts';
import { dictionaryItemsResource, serviceResource } from '../fastly/terraform.ts';
import type { StateResource } from '../shared/state-document.ts';

/** It is a service's name, and at Fastly its id too. */
export function siteName(index: number): string {
  return `site-${String(index).padStart(5, '0')}`;
}

/** None has versionless data, unless `hasItems`. Answers with what Terraform would record. */
export function createServices(account: FastlyAccount, count: number, { hasItems = false } = {}): StateResource[] {
  return Array.from({ length: count }, (_, index) => {
    const name = siteName(index);
    account.createService({
      id: name,
      name,
      domain: [{ name: `${name}.example.com` }],
      backend: ['east', 'west'].map((side) => ({ name: side, address: `${side}.${name}.example.net`, weight: 50 })),
      director: [{ name: 'pool', backends: ['east', 'west'] }],
      header: [
        { name: 'HSTS', type: 'response', action: 'set', dst: 'http.Strict-Transport-Security', src: '"max-age=60"' },
      ],
      ...(hasItems && { dictionary: [{ name: 'flags', items: { beta: 'on' } }] }),
    });
    const placement = { name: `site_${index}` };
    const items = hasItems ? [dictionaryItemsResource(account, name, 'flags', { ...placement, manage: true })] : [];
    return [serviceResource(account, name, placement), ...items];
  }).flat();
}

/** Each is active on both networks. Answers with what Terraform would record. */
export function createProperties(
  account: AkamaiAccount,
  count: number,
  groupCount: number,
  nameOf = siteName,
): StateResource[] {
  const others = Array.from({ length: groupCount - 1 }, (_, index) => account.createGroup(`Team ${index + 1}`));
  const groups = [account.groupId, ...others];
  return Array.from({ length: count }, (_, index) => {
    const name = nameOf(index);
    const groupId = groups[index % groupCount];
    const id = account.createProperty({ name, groupId, rules: siteTree(), hostnames: [`${name}.example.org`] });
    const placement = { name: `site_${index}` };
    return [propertyResource(account, id, placement), activationResource(account, id, 'PRODUCTION', placement)];
  }).flat();
}

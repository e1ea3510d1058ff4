// The check on each property that its hostnames are behind a security configuration.

import type { Finding } from '../../../core/diff/finding.ts';
import { servedIn } from '../../../core/diff/hostnames.ts';
import { Failure } from '../../../core/failure.ts';
import { contentHash } from '../../../core/value/json.ts';
import { keysAt } from '../../../core/value/value.ts';
import type { ServiceCheck } from '../../kit/family.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { AppsecClient } from './client.ts';
import { isKind } from './kinds.ts';
import { listConfigs } from './live.ts';
import type { Config, Coverage } from './schemas.ts';

const NOT_COVERED = 'akamai/hostname-not-protected';

/** Says why a hostname is not protected, if it is not. */
type Judge = (hostname: string) => string | undefined;

export const COVERAGE: ServiceCheck = {
  what: 'whether a security configuration protects its hostnames',
  rules: [NOT_COVERED],
  async findings(_service, { serving, hostnames }, context): Promise<Finding[]> {
    if (serving !== 'yes' || hostnames.length === 0) return [];
    const whyNot = await context.once('coverage', () => judgeFor(context));
    return hostnames.flatMap((name): Finding[] => {
      const reason = whyNot(name.toLowerCase());
      if (!reason) return [];
      const message = `${reason}, so no WAF or rate limit inspects its requests. Add it to a security configuration and a match target, and activate that.`;
      const title = `${name} has no security configuration`;
      return [{ rule: NOT_COVERED, severity: 'high', path: ['protection', name], title, message, mayBeChoice: true }];
    });
  },
};

async function judgeFor(context: ReadContext): Promise<Judge> {
  const { cache, fleet, http, purpose, isAfresh } = context;
  // Where the scan lists the configurations anyway, an activation has the report read again at once.
  const listed = purpose === 'scan' && fleet.length > 0 ? await listConfigs(context) : undefined;
  const basis = cache.slot<string>('basis of coverage');
  if (listed) basis.set(contentHash(listed.map(({ id, productionVersion }) => [id, productionVersion])));
  const read = async (): Promise<[Config[], Coverage]> => {
    const configs = await listConfigs(context);
    return [configs, configs.length > 0 ? await new AppsecClient(http).coverage() : []];
  };
  const { value, fault } = await cache.occasionally(
    'coverage',
    basis.get() ?? '',
    read,
    purpose === 'service' && isAfresh,
  );
  if (fault || !value) throw new Failure(fault);
  const inState = fleet
    .flatMap(({ resources }) => resources.filter(isKind('appsec-configuration')))
    .flatMap(({ fields }) => keysAt(fields, 'host_names'));
  return judge(...value, inState);
}

function judge(configs: readonly Config[], coverage: Coverage, inState: string[]): Judge {
  // An account with no configuration does not use the product.
  if (configs.length === 0) return () => undefined;
  const active = configs.filter(({ productionVersion }) => productionVersion);
  const selectedBy = (some: readonly Config[]): ((name: string) => boolean) =>
    servedIn({
      served: some.flatMap(({ productionHostnames = [] }) => productionHostnames.map((one) => one.toLowerCase())),
    });
  const isSelected = selectedBy(active);
  const needsNoTarget = selectedBy(active.filter(({ targetProduct = '' }) => /^(AAP|WAP)/.test(targetProduct)));
  const isManaged = servedIn({ served: inState });
  const reported = new Map(coverage.map((entry) => [entry.hostname, entry]));
  return (name) => {
    const entry = reported.get(name);
    if (entry?.status === 'covered' && entry.hasMatchTarget !== false) return undefined;
    if (isSelected(name) || entry?.status === 'covered')
      return entry && !needsNoTarget(name) ? `No match target on production covers ${name}` : undefined;
    // That configuration's own report says what became of it.
    if (isManaged(name)) return undefined;
    if (!entry && active.some(({ productionHostnames }) => !productionHostnames))
      throw new Failure('Akamai does not list the hostnames of every security configuration.');
    return `No security configuration on production covers ${name}`;
  };
}

// A family is one of a CDN's further APIs, such as its DNS or its WAF. It has its own permission and budget, so that a
// refusal or a slow day there spoils nothing else.

import type { Finding } from '../../core/diff/finding.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Endpoint } from '../../http/gateway.ts';
import type { ManagedService } from '../provider.ts';
import type { Cdn, Named } from './cdn.ts';
import type { HazardRule } from './hazards/rules.ts';
import type { KindTable } from './kinds.ts';
import type { Listing, ReadContext, ServiceReader } from './read/reader.ts';

/** What it shares with `Cdn` means the same. Its resources never join a service of the CDN's, or of another family. */
export interface Family<Live extends Named = Named>
  extends Pick<Cdn<Live>, 'answers' | 'turns' | 'history' | 'keepLive' | 'contents' | 'importedWith'>,
    Partial<Pick<Cdn<Live>, 'describe'>> {
  /** As the CDN calls it, such as "Edge DNS". */
  title: string;
  kinds: KindTable;
  /** The address and the credentials are the CDN's. */
  endpoint: Pick<Endpoint, 'allowList' | 'rates'> & Partial<Pick<Endpoint, 'headersFor'>>;
  /** Left out, all of its kinds are plain. */
  reader?(context: ReadContext): ServiceReader<Live>;
  /** Everything of this family in the account. It is asked every few minutes, and only if a state has some. */
  list?(context: ReadContext): Promise<Listing['items']>;
  checks?: readonly ServiceCheck[];
  hazards?: readonly HazardRule[];
  writes?: Omit<NonNullable<Cdn<Live>['writes']>, 'blocker'>;
}

/** What a family knows to be wrong with one of the CDN's services, whether or not a state has any of the family. */
export interface ServiceCheck {
  /** Completes "Not checked: …", such as "when its certificates expire". */
  what: string;
  /** Those that it raises. While it cannot read, the open ones stay open. */
  rules: readonly string[];
  /** Picks what it is about, such as another family's shared resources. Default: whatever takes traffic. */
  concerns?(service: ManagedService): boolean;
  /** Runs for each service at each scan, so it shares its reads through the cache. Throws a `Failure` when unsure. */
  findings(service: ManagedService, report: ServiceReport, context: ReadContext): Promise<Finding[]>;
}

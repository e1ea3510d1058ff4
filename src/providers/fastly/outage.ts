import type { Finding } from '../../core/finding.ts';
import type { LastServed } from './last-served.ts';
import type { Service } from './rest/schemas.ts';
import { isServing, type Recorded } from './versions.ts';

export const DEACTIVATED = 'fastly/service-deactivated';

/** Judged from live alone: a refresh never records a deactivation, so state's `active_version` proves nothing. */
export function outageFindings(service: Service, recorded: Recorded, lastServed: LastServed | undefined): Finding[] {
  if (isServing(service)) return [];
  const critical = { rule: DEACTIVATED, severity: 'critical', path: [] } satisfies Partial<Finding>;
  if (service.paused) {
    const message =
      'Fastly paused this service after a long time without traffic. It serves nothing until a new version is activated.';
    return [{ ...critical, title: 'Paused by Fastly', message }];
  }
  const hasServed = recorded.active !== undefined || lastServed !== undefined;
  if (!recorded.activates && !hasServed) {
    const message = 'No version of this service has been activated yet, and no state says that one should be.';
    return [{ rule: 'fastly/never-activated', severity: 'info', path: [], title: 'Never activated', message }];
  }
  const past = lastServed ? `It last served v${lastServed.version}.` : 'No earlier version is known to have served.';
  const message = `No version of this service is active, so Fastly serves none of its domains. ${past} A Terraform plan does not show this.`;
  return [{ ...critical, title: 'Deactivated', message, since: lastServed?.stoppedAt, by: lastServed?.stoppedBy }];
}

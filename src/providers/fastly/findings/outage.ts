import type { Finding } from '../../../core/diff/finding.ts';
import { APPLY_AGAIN } from '../../../core/diff/unapplied.ts';
import type { Service } from '../api/schemas.ts';
import type { LastServed } from '../read/last-served.ts';
import { activeVersion, isServing, type RecordedVersions } from '../read/versions.ts';

export const DEACTIVATED = 'fastly/service-deactivated';

/** Judged from live alone: a refresh never records a deactivation, so state's `active_version` proves nothing. */
export function outageFindings(
  service: Service,
  recorded: RecordedVersions,
  lastServed: LastServed | undefined,
): Finding[] {
  if (isServing(service)) return rollbackFindings(service, recorded);
  const hasServed = (activeVersion(service) ?? recorded.active ?? lastServed) !== undefined;
  if (!hasServed) return [neverActivated(recorded)];
  const critical = { rule: DEACTIVATED, severity: 'critical', path: [] } satisfies Partial<Finding>;
  if (service.paused) {
    const message =
      'Fastly paused this service after a long time without traffic. It serves nothing until a new version is activated.';
    return [{ ...critical, title: 'Paused by Fastly', message }];
  }
  const past = lastServed ? `It last served v${lastServed.version}.` : 'No earlier version is known to have served.';
  const message = `No version of this service is active, so Fastly serves none of its domains. ${past} A Terraform plan does not show this.`;
  return [{ ...critical, title: 'Deactivated', message, since: lastServed?.stoppedAt, by: lastServed?.stoppedBy }];
}

function neverActivated({ activates }: RecordedVersions): Finding {
  const finding = { rule: 'fastly/never-activated', path: [], title: 'Never activated' };
  const fact = 'No version of this service has been activated yet';
  return activates
    ? { ...finding, severity: 'medium', message: `${fact}, as after a first apply that fails. ${APPLY_AGAIN}` }
    : { ...finding, severity: 'info', message: `${fact}, and no state says that one should be.` };
}

/** State describes only the pending version, so no difference would show that an older one is served again. */
function rollbackFindings(service: Service, { pending, active: recorded = 0 }: RecordedVersions): Finding[] {
  const active = activeVersion(service) ?? 0;
  if (pending === undefined || active >= recorded) return [];
  const message = `v${active} is served, and state recorded v${recorded} as active. State describes only the pending v${pending}, so what is served is not compared.`;
  return [
    {
      rule: 'fastly/rolled-back',
      severity: 'medium',
      path: [],
      title: `Rolled back to v${active}`,
      message,
      acceptable: true,
    },
  ];
}

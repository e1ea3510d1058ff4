import type { FleetSummary } from '../../api/fleet.ts';
import type { Health } from '../../core/diff/verdict.ts';
import { count } from '../../core/text/words.ts';

/** The fleet's rows, or those of one health, such as "2 services and 1 plan". */
export function rowsInWords(summary: Pick<FleetSummary, 'services' | 'byHealth' | 'plans'>, health?: Health): string {
  const plans = health ? (summary.plans[health] ?? 0) : Object.values(summary.plans).reduce((sum, one) => sum + one, 0);
  const services = (health ? summary.byHealth[health] : summary.services) - plans;
  if (plans === 0) return count(services, 'service');
  return services === 0 ? count(plans, 'plan') : `${count(services, 'service')} and ${count(plans, 'plan')}`;
}

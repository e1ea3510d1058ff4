import { ServiceReport } from '../core/report.ts';
import { parseBody } from './queries.ts';

/**
 * Each service's latest report, parsed. Every scan asks for all of them, and few change. It goes by the stored text,
 * so a rollback, a scrub or another process never leaves it stale. Callers share a report, and must not change it.
 */
export class ReportCache {
  readonly #latest = new Map<string, { body: string; report: ServiceReport }>();

  parse({ key, body }: { key: string; body: string }): ServiceReport {
    const known = this.#latest.get(key);
    if (known?.body === body) return known.report;
    const report = parseBody(ServiceReport)({ body });
    this.#latest.set(key, { body, report });
    return report;
  }

  forget(key: string): void {
    this.#latest.delete(key);
  }
}

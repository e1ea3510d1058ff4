import type { ServiceReport } from '../../core/diff/report.ts';
import type { Range } from '../../core/time/clock.ts';

/** The services with nothing wrong, open or set apart, which a scan that sees the same leaves as they are. */
export class UnchangedCache {
  readonly #services = new Map<string, { likeness: string; checkedAt: number }>();

  note(key: string, likeness: string, checkedAt: number): void {
    this.#services.set(key, { likeness, checkedAt });
  }

  forget(key: string): void {
    this.#services.delete(key);
  }

  /** Whether it looked just like this at some time in the range. */
  matches(key: string, { from, to }: Range, likeness: () => string): boolean {
    const known = this.#services.get(key);
    return known !== undefined && known.checkedAt >= from && known.checkedAt <= to && known.likeness === likeness();
  }

  among(keys: readonly string[]): string[] {
    return keys.filter((key) => this.#services.has(key));
  }

  extend(keys: readonly string[], at: number): void {
    for (const key of keys) {
      const known = this.#services.get(key);
      if (known) known.checkedAt = Math.max(known.checkedAt, at);
    }
  }
}

export function isClean({ resources }: ServiceReport): boolean {
  return resources.every(
    ({ status, differences, findings, aheadOfState, accepted }) =>
      (status === 'in-sync' || status === 'not-compared') &&
      differences.length + aheadOfState.length + accepted.length === 0 &&
      findings.every(({ severity }) => severity === 'info'),
  );
}

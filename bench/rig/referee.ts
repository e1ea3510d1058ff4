import type { Edit } from '../../mocks/large/vandal.ts';
import { type ServiceReport, serviceKey } from '../../src/core/report.ts';

/** Holds each scan's reports against the simulators' own record of edits. */
export class Referee {
  readonly score = { edits: 0, spells: 0, failedReads: 0, missed: 0, invented: 0 };
  /** The edits that stand, by service and field. */
  readonly #standing = new Map<string, Edit>();
  readonly #unseen = new Set<string>();

  note(edit: Edit | undefined): void {
    if (!edit) return;
    const key = `${edit.service} ${edit.what}`;
    this.score.edits++;
    if (!this.#standing.has(key)) this.score.spells++;
    if (edit.value === undefined) this.#standing.delete(key);
    else this.#standing.set(key, edit);
    this.#unseen.add(edit.service);
  }

  /** The services that have had no whole read since their last edit. Overwriting that edit would hide it from anyone. */
  unseen(): string[] {
    return [...this.#unseen];
  }

  /** A read that failed may leave an edit out, and may not add one. */
  judge(reports: readonly ServiceReport[]): void {
    for (const report of reports) {
      const service = serviceKey(report);
      const real = [...this.#standing.values()]
        .filter((edit) => edit.service === service)
        .map(({ what, value }) => ` ${what}=${value}`);
      const shown = report.resources.flatMap(({ differences, findings }) => [
        ...differences.map(({ path, live }) => ` ${path.join(' > ')}=${live}`),
        ...findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => ` ${rule}=true`),
      ]);
      this.score.invented += shown.filter((one) => !real.some((edit) => one.endsWith(edit))).length;
      if (report.resources.some(({ status }) => status === 'unknown')) {
        this.score.failedReads++;
      } else {
        this.score.missed += real.filter((edit) => !shown.some((one) => one.endsWith(edit))).length;
        this.#unseen.delete(service);
      }
    }
  }
}

import { isSameList } from '../collections.ts';
import type { ServiceReport } from '../diff/report.ts';
import { Belonging } from './belonging.ts';

/** A stored report stays the same object until it changes, so a quiet fleet is joined up once. */
export class BelongingCache {
  #reports: readonly ServiceReport[] = [];
  #belonging = new Belonging([]);

  among(reports: readonly ServiceReport[]): Belonging {
    if (!isSameList(reports, this.#reports)) [this.#reports, this.#belonging] = [reports, new Belonging(reports)];
    return this.#belonging;
  }
}

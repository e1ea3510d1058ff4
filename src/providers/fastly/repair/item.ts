import type { Restorable } from '../../kit/repair/driver.ts';
import type { Consequences } from '../../kit/write/versionless/target.ts';

export interface Item extends Restorable, Partial<Consequences> {
  /** It takes a new version. Any other is live as soon as it is written. */
  isVersioned?: boolean;
  isAbsorbed?: boolean;
}

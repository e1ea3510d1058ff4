// What a CDN supplies so that its services can be repaired. `plannerOf` adds the rules that hold on every CDN.

import type { Break, Offer, ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';
import type { Path } from '../../../core/value/value.ts';

export interface RepairDriver<Live> {
  /**
   * Called at every scan, so it reads nothing and compiles nothing. What no repair may change, such as a held
   * difference, is not in the report.
   */
  list(live: Live, settled: ServiceReport): Repairable;
  /**
   * How to take back what `sentWrites` shows its own ops to have done. It may read, and has an `obstacle` where that
   * cannot be done or would wipe out a later change. Undefined when the service is gone.
   */
  reverse(live: Live, settled: ServiceReport, repair: Repair): Promise<Reversal | undefined>;
}

export interface Repairable {
  /** The most urgent first. */
  actions?: Action[];
  /** One for each set of differences that a single repair can put back together. */
  restores: Restore[];
  /** Why a difference, or with an empty path a missing resource, is in no restore's `items`. */
  whyNoItem?(resource: ResourceReport, path: Path): string | undefined;
}

/** A repair with a name of its own, such as Activate. */
export interface Action extends Offer {
  /** The actions of a group, and the restore with that id, are ways to one end. Each one's dialog leads to the others. */
  group?: string;
  /** What those dialogs call it, if not by its label. */
  groupLabel?: string;
  /** It has no button, and is reached only from those dialogs. */
  isAlternative?: boolean;
  /** Whether those dialogs should lead to it. A scan does not ask. */
  isPossible?(): boolean;
  compile(): Compiled;
}

/** What a repair does, and the CDN's words for that. With an `obstacle`, its steps are dropped. */
export type Compiled = Pick<RepairPlan, 'title' | 'changes' | 'steps' | 'effect' | 'undo'> &
  Partial<Omit<RepairPlan, keyof Offer | 'alternatives' | 'secretsFromState'>> & {
    /** The changes whose values its steps take from state, where that is not all of them. */
    fromState?: readonly Change[];
  };

/** One difference or missing resource, as the change that puts it back. */
export interface Restorable {
  subject: string;
  change: Change;
  /** Why it cannot be restored, and what to do instead. */
  blockedReason?: string;
  /** It is restored only when ticked, as a removal always is. */
  needsChoosing?: boolean;
  /** State has absorbed the drift, so restoring it departs from state. */
  isAbsorbed?: boolean;
  /** The value is copied from a version at the CDN, so state need not reveal it. */
  isFromVersion?: boolean;
}

/** Its functions are given the chosen items, followed by their prerequisites. */
export interface Restore<Item extends Restorable = Restorable> {
  /** Left out, it is `restore`. With `-all` it restores every item, and with `-draft` it stops at a draft. */
  id?: string;
  /** Each takes any selection, and without one restores its own items. Left out, there is one, called Restore. */
  buttons?: { id: string; label: string; has?(item: Item): boolean }[];
  items: Item[];
  /** What must change too. It is asked again until it names nothing new. */
  needs?(items: readonly Item[]): Need<Item>[];
  /** What is wrong, in a few words. Left out, the worst of the items is named. */
  problem?(items: readonly Item[]): string | undefined;
  /** The subjects of the findings that restoring them ends. */
  ends?(items: readonly Item[]): string[];
  compile(items: readonly Item[], blocked: readonly Item[]): Restoring;
  draft?: Draft<Item>;
}

/** For a CDN that can make a change without serving it. */
export interface Draft<Item extends Restorable = Restorable> {
  holds(item: Item): boolean;
  compile(items: readonly Item[]): Restoring;
}

/** The kit gives a restore its title, and says in its `effect` what is left. */
export type Restoring = Omit<Compiled, 'title'>;

export interface Need<Item> {
  /**
   * Any of these places would do, and all that can be restored are. `item` is for one that is no difference itself:
   * it is the item that holds it, or one made for it.
   */
  options: (Break & { item?: Item })[];
  /** Such as `header “cors” uses it`. */
  because: string;
  /** How to say it when it cannot be met, where its path does not tell. */
  wording?: string;
}

/** With neither steps nor an obstacle, nothing that the repair wrote is in force any more. */
export type Reversal = Partial<Omit<Compiled, 'title'>> & {
  /** What it mends, as the undo of an undo may. */
  resolves?: string[];
};

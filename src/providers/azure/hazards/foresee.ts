// Gives what a plan will make the id that it will have, so that a plan can be judged as two profiles.

import { groupBy } from '../../../core/collections.ts';
import { contentHash, own } from '../../../core/json.ts';
import { type PlannedChange, refersTo } from '../../../core/plan.ts';
import { textAt } from '../../../core/value.ts';
import { type ArmId, BUILD_ORDER, childId, isSameText, KINDS, type Kind, parseId } from '../ids.ts';
import { idOf } from '../state/declared.ts';
import { parentAttribute } from '../state/recognise.ts';

/** Stands in for the scope of a profile that does not exist yet. */
const NEW_SCOPE = '/subscriptions/planned/resourceGroups';

export class Foresight {
  readonly #byKind: Map<string, PlannedChange[]>;

  constructor(changes: readonly PlannedChange[]) {
    this.#byKind = groupBy(changes, ({ kind }) => kind);
  }

  /** Undefined where the plan does not say under which parent it is made. */
  idOf(change: PlannedChange): ArmId | undefined {
    const { after, before, address } = change;
    const kind = BUILD_ORDER.find((one) => one === change.kind);
    const known = after && idOf(after);
    if (known || !after || !kind) return known;
    const name = textAt(after.fields, 'planned_name');
    const earlier = before && idOf(before);
    const about = KINDS[kind];
    if (!('parent' in about)) {
      if (earlier && isSameText(earlier.name, name)) return earlier;
      const scope = `${NEW_SCOPE}/${contentHash(address)}/providers/${about.namespace}`;
      return parseId(`${scope}/${about.segment}/${name ?? 'new'}`);
    }
    const parent =
      parseId(textAt(after.fields, 'planned_parent') ?? '') ??
      this.referent(change, parentAttribute(kind) ?? '', about.parent);
    return parent && name ? childId(parent, kind, name) : undefined;
  }

  /** The one object of `kind` that an attribute with an unknown value refers to, if the code leaves no doubt. */
  referent({ references }: PlannedChange, attribute: string, kind: Kind): ArmId | undefined {
    const used = own(references, attribute) ?? [];
    const [only, ...others] = (this.#byKind.get(kind) ?? []).filter(
      ({ address, after }) => after && used.some((reference) => refersTo(reference, address)),
    );
    return only && others.length === 0 ? this.idOf(only) : undefined;
  }
}

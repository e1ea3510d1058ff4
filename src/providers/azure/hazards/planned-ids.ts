// Gives what a plan will make the id that it will have, so that a plan can be judged as two profiles.

import { siteOf } from '../../../core/codegen/address.ts';
import { groupBy } from '../../../core/collections.ts';
import { isPulumi, type PlannedChange, refersTo } from '../../../core/review/plan.ts';
import { contentHash, own } from '../../../core/value/json.ts';
import { textAt, valueAt } from '../../../core/value/value.ts';
import { type ArmId, BUILD_ORDER, childId, isSameText, KINDS, type Kind, parseId, rootOf } from '../ids.ts';
import { idOf } from '../kinds/declared.ts';
import { attributesNaming, NO_SUBSCRIPTION } from '../kinds/planned.ts';

/** Stands in for the scope of a profile that does not exist yet. */
const NEW_SCOPE = '/subscriptions/planned/resourceGroups';

export class PlannedIds {
  readonly #byKind: Map<string, PlannedChange[]>;
  readonly #profiles: Map<string, ArmId>;

  constructor(changes: readonly PlannedChange[]) {
    this.#byKind = groupBy(changes, ({ kind }) => kind);
    const roots = changes.flatMap(({ before }) => (before && idOf(before)) ?? []).map(rootOf);
    this.#profiles = new Map(roots.map((root) => [withoutSubscription(root), root]));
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
    const parent = this.#parentOf(change, about.parent);
    // Pulumi makes up a name where the program gives none.
    const isMadeUp = valueAt(after.fields, 'planned_name') === undefined && isPulumi(change);
    const given = isMadeUp ? `${siteOf(change).name}-${contentHash(address).slice(0, 8)}` : name;
    return parent && given ? childId(parent, kind, given) : undefined;
  }

  #parentOf(change: PlannedChange, parent: Kind): ArmId | undefined {
    const named = parseId(textAt(change.after?.fields, 'planned_parent') ?? '');
    if (named && !named.path.startsWith(NO_SUBSCRIPTION)) return named;
    const referred = attributesNaming(parent)
      .map((attribute) => this.referent(change, attribute, parent))
      .find(Boolean);
    if (referred || !named) return referred;
    const root = rootOf(named);
    const profile = this.#profiles.get(withoutSubscription(root));
    return profile ? parseId(profile.path + named.path.slice(root.path.length)) : named;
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

function withoutSubscription({ key }: ArmId): string {
  return key.split('/').slice(3).join('/');
}

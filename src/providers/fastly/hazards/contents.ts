// What dictionaries, ACLs, dynamic snippets and stores hold. It changes at once, with no version to roll back.

import type { Hazard, UnplacedHazard } from '../../../core/review/hazard.ts';
import { destroys, outcomeOf, type PlannedChange } from '../../../core/review/plan.ts';
import { CHECK_INTENT, removed } from '../../../core/review/safeguard.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { count } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import { isGroup, keysAt, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import type { HazardRule } from '../../kit/hazards/rules.ts';
import { isFullyKnown } from '../../kit/hazards/unknown-values.ts';
import type { PlanContext } from '../../provider.ts';
import { CONTAINERS, CONTENTS, type Contents, containerId, containerOf } from '../kinds/contents.ts';
import { CONTENTS_LOST } from './version.ts';

export const CONTENT_RULES: HazardRule[] = [{ check: changedContents, reads: { 'acl-entries': [['entry']] } }];

function changedContents({ changes }: PlanContext): Hazard[] {
  const goneContainers = new Set(changes.flatMap(containersRemovedBy));
  return changes.flatMap((change) => {
    const about = own(CONTENTS, change.kind);
    if (!about || !change.before || change.after?.fault) return [];
    // Where their dictionary, ACL or store goes too, that is the hazard.
    if (goneContainers.has(containerOf(change) ? containerId(change.before) : change.before.id)) return [];
    return [...emptied(change, about), ...changedAcl(change)].map((one) => ({ ...one, address: change.address }));
  });
}

function containersRemovedBy(change: PlannedChange): string[] {
  if (change.before && destroys(change) && /^(config-store|compute-acl)$/.test(change.kind)) return [change.before.id];
  const [before, after] = [change.before?.fields, outcomeOf(change)];
  if (change.action === 'none' || after?.fault) return [];
  return CONTAINERS.flatMap(({ block, idField }) => {
    const isGone = (name: string): boolean =>
      destroys(change) || !after || (isFullyKnown(after.fields, block) && !valueAt(after.fields, block, name));
    return keysAt(before, block)
      .filter(isGone)
      .flatMap((name) => textAt(before, block, name, idField) || []);
  });
}

function emptied(change: PlannedChange, { field, noun }: Contents): UnplacedHazard[] {
  const { kind, action, before, after } = change;
  const was = valueAt(before?.fields, field);
  // The provider empties a snippet only where it manages its content.
  const isLeftAlone = destroys(change) && valueAt(before?.fields, 'manage_snippets') === false;
  const becomes = destroys(change) ? undefined : action === 'update' ? valueAt(after?.fields, field) : was;
  if (isLeftAlone || !removed(was, becomes)) return [];
  const what = isGroup(was) ? count(keysAt(was).length, noun) : `the content of a ${noun}`;
  const isSevere = action === 'delete' || (action === 'update' && kind === 'acl-entries');
  return [
    {
      rule: CONTENTS_LOST,
      severity: isSevere ? 'high' : 'medium',
      path: [field],
      title: `The apply deletes ${what}`,
      message: `${destroys(change) ? 'Destroying' : 'Emptying'} this resource deletes ${what} at once, with no new version to roll back.`,
      advice: destroys(change)
        ? howToForget(change)
        : 'Check what builds it: a file or a variable may have come out empty.',
    },
  ];
}

/** Only VCL knows whether an ACL allows or blocks, so single ranges come and go freely. These do harm either way. */
function changedAcl({ kind, action, before, after }: PlannedChange): UnplacedHazard[] {
  if (kind !== 'acl-entries' || action !== 'update') return [];
  const isNegated = (side: Value | undefined, range: string): Value | undefined =>
    valueAt(side, 'entry', range, 'negated');
  return keysAt(after?.fields, 'entry').flatMap((range): UnplacedHazard[] => {
    const [was, becomes] = [isNegated(before?.fields, range), isNegated(after?.fields, range)];
    const base = { rule: 'fastly/acl-changed', path: ['entry', range], advice: CHECK_INTENT };
    if (range.endsWith('/0') && becomes === false && was !== false) {
      const message = `With ${range} in it, an ACL that allows lets everyone in, and one that blocks shuts everyone out.`;
      return [{ ...base, severity: 'high', title: 'An ACL matches every address', message }];
    }
    if (typeof was !== 'boolean' || typeof becomes !== 'boolean' || was === becomes) return [];
    const message = `The ACL ${becomes ? 'stops' : 'starts'} matching ${range}, so those addresses get the opposite treatment.`;
    return [{ ...base, severity: 'medium', title: `The ACL's entry for ${range} is reversed`, message }];
  });
}

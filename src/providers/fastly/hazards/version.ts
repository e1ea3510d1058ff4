// Hazards in the version that an apply would make. What was already so before it is not the plan's doing.

import type { UnplacedHazard } from '../../../core/review/hazard.ts';
import { quoted } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import {
  type Group,
  group,
  isSameValue,
  isSet,
  isUnknownKey,
  keysAt,
  type Path,
  valueAt,
} from '../../../core/value/value.ts';
import { type HazardRule, onWrite } from '../../kit/hazards/rules.ts';
import { isFullyKnown } from '../../kit/hazards/unknown-values.ts';
import {
  DROPPED_FROM_DIRECTOR,
  membershipPath,
  membershipsIn,
  membersOf,
  NO_USABLE_BACKEND,
} from '../compare/directors.ts';
import { VERSION_TABLES } from '../fields/service.ts';
import { CONTAINERS } from '../kinds/contents.ts';
import { titleOf } from '../repair/versioned/parts.ts';
import { brokenUses, type ObjectPath } from '../repair/versioned/references.ts';
import { ofServices } from './service.ts';

export const CONTENTS_LOST = 'fastly/contents-lost';

export const VERSION_RULES: HazardRule[] = [
  onVersion(unusableDirectors, ['director'], ['director', '*', 'backends']),
  onVersion(droppedMemberships),
  onVersion(danglingUses),
  onVersion(lostContents, ['dictionary'], ['acl'], ['dynamicsnippet']),
  onVersion(lostBackends, ['backend']),
];

/** A service that is new, or replaced, starts from nothing. */
function onVersion(
  check: (before: Group, after: Group, type: string) => UnplacedHazard[],
  ...reads: Path[]
): HazardRule {
  return onWrite(ofServices(...reads), ({ action, type, before, after }) =>
    check(action === 'update' && before ? before.fields : group([]), after.fields, type),
  );
}

function unusableDirectors(before: Group, after: Group): UnplacedHazard[] {
  return keysAt(after, 'director')
    .filter((director) => isUnusable(after, director))
    .filter((director) => valueAt(before, 'director', director) === undefined || !isUnusable(before, director))
    .map((director) => ({
      rule: NO_USABLE_BACKEND,
      severity: 'high',
      path: ['director', director],
      title: `Director ${quoted(director)} is left with no usable backend`,
      message: `Director ${quoted(director)} would have no backend with a weight above 0, so any request sent to it would fail.`,
      advice: 'Keep a backend with a weight above 0 in it, or remove the director together with what uses it.',
    }));
}

/** A member that is missing is a hazard of its own, and one that is not known yet may be usable. */
function isUnusable(version: Group, director: string): boolean {
  const members = valueAt(version, 'director', director, 'backends');
  return isSet(members) && members.members.every((backend) => valueAt(version, 'backend', backend, 'weight') === 0);
}

function lostBackends(before: Group, after: Group): UnplacedHazard[] {
  const hasNone = keysAt(after, 'backend').length === 0 && isFullyKnown(after, 'backend');
  if (!hasNone || keysAt(before, 'backend').length === 0) return [];
  return [
    {
      rule: 'fastly/no-backend',
      severity: 'high',
      path: ['backend'],
      title: 'The service is left with no backend',
      message: 'The apply removes every backend. Unless the code of the service finds its own, each cache miss fails.',
      advice: 'Keep a backend, or add the new one in the same apply.',
    },
  ];
}

function droppedMemberships(before: Group, after: Group, type: string): UnplacedHazard[] {
  if (type !== 'fastly_service_v1') return [];
  return membershipsIn(after)
    .filter(({ director, backend }) => {
      const [was, becomes] = [before, after].map((version) => valueAt(version, 'backend', backend));
      return membersOf(before, director).includes(backend) && was && becomes && !isSameValue(was, becomes);
    })
    .map((membership) => {
      const [backend, director] = [quoted(membership.backend), quoted(membership.director)];
      return {
        rule: DROPPED_FROM_DIRECTOR,
        severity: 'high',
        path: membershipPath(membership),
        title: `${backend} may be dropped from director ${director}`,
        message: `Older releases of the provider change a backend under fastly_service_v1 by deleting and recreating it. Backend ${backend} would then leave director ${director} and get no traffic, although the apply succeeds.`,
        advice: `Upgrade the provider first. If you cannot, apply twice in a row: the second apply puts ${backend} back.`,
        order: [
          'Upgrade the provider, move the service to `fastly_service_vcl`, and apply with no other change.',
          'Apply the change to the backend.',
        ],
      };
    });
}

function danglingUses(before: Group, after: Group): UnplacedHazard[] {
  // VCL can declare a table or a backend itself, so only the names in fields count.
  return brokenUses(before, after, [])
    .filter(({ used: [block, name] }) => !isUnknownKey(name) && isFullyKnown(after, block))
    .map(({ user, used }) => ({
      rule: user[0] === 'director' ? 'fastly/director-missing-backend' : 'fastly/dangling-reference',
      severity: 'high',
      path: user,
      title: `The ${titleOf(user)} names a missing ${titleOf([used[0]])}`,
      message: `The ${titleOf(user)} names ${titleOf(used)}, which the service would not have. Fastly refuses that, so the apply would fail and leave a half-made draft.`,
      advice: `Declare ${titleOf(used)}, or take it out of ${titleOf(user)} in the same apply.`,
    }));
}

/** Contents hang on an object's id and are in no version, so a rollback does not bring them back. */
function lostContents(before: Group, after: Group): UnplacedHazard[] {
  return CONTAINERS.flatMap(({ block, holds: contents }) => {
    if (!isFullyKnown(after, block)) return [];
    const isAnyAdded = keysAt(after, block).some((name) => valueAt(before, block, name) === undefined);
    return keysAt(before, block).flatMap((name): UnplacedHazard[] => {
      const path: ObjectPath = [block, name];
      const isGone = valueAt(after, ...path) === undefined;
      if (isGone && isFastlysOwn(path)) return [wafObjectDeleted(path)];
      const [was, becomes] = [before, after].map((version) => valueAt(version, ...path, 'write_only') ?? false);
      if (block === 'dynamicsnippet' || (!isGone && was === becomes)) return [];
      const isRecreated = !isGone || isAnyAdded;
      const cause = isGone
        ? 'If this is a new name for it, Fastly makes a new one'
        : 'Changing write_only recreates it';
      return [
        {
          rule: CONTENTS_LOST,
          severity: isRecreated ? 'high' : 'medium',
          path,
          title: `The ${titleOf(path)} loses its ${contents}`,
          message: `The apply deletes ${titleOf(path)} with its ${contents}, including those that no state holds.${isRecreated ? ` ${cause}, which starts empty.` : ''}`,
          advice: `Export its ${contents} first. To replace it with no gap, fill the new one before anything uses it.`,
          order: isRecreated
            ? [
                'Add the new one under another name beside the old, and apply.',
                `Copy the ${contents} into it.`,
                'Point the VCL at the new one, remove the old, and apply.',
              ]
            : undefined,
        },
      ];
    });
  });
}

function isFastlysOwn([block, name]: ObjectPath): boolean {
  const field = own(VERSION_TABLES.vcl, block);
  return field?.type === 'collection' && field.ownedElsewhere?.(name) !== undefined;
}

function wafObjectDeleted(path: ObjectPath): UnplacedHazard {
  return {
    rule: 'fastly/waf-object-deleted',
    severity: 'high',
    path,
    title: `The WAF's ${titleOf(path)} is deleted`,
    message: `Fastly's Next-Gen WAF added ${titleOf(path)}. The code does not declare it, so the apply deletes it, and the WAF stops inspecting requests.`,
    advice: `Declare it in the code as it is now, with a \`${path[0]}\` block of that name.`,
  };
}

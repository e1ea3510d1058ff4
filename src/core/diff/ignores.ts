import { isUnder } from '../value/glob.ts';
import type { Ignore } from '../value/resource.ts';
import { type Group, isWithin, type Path, valueAt } from '../value/value.ts';
import { type Difference, memberPaths } from './difference.ts';
import type { ResourceReport } from './report.ts';

/** Every field, and not the resource itself: under `ignore_changes = all`, one that is deleted is still made again. */
export const EVERY_FIELD: Path = ['*'];

/** The reason names no line, so that a commit which moves lines changes no report. */
export function ignoreFromCode(path: Path): Ignore {
  const reason = isEveryField(path) ? 'The code sets ignore_changes to all.' : 'The code lists it in ignore_changes.';
  return { path, reason, isFromCode: true };
}

/** Terraform has no globs, so a key such as "/api/*" in its code stands for itself. */
export function isIgnoredBy({ path: ignored, isFromCode }: Ignore, path: Path): boolean {
  return isFromCode && !isEveryField(ignored) ? isWithin(path, ignored) : isUnder(path, ignored);
}

/** Tells drift from what something else owns. `fields` are state's. */
export function sortByIgnores(
  differences: readonly Difference[],
  ignores: readonly Ignore[],
  fields: Group,
): Pick<ResourceReport, 'ignored'> & { drift: Difference[] } {
  const ownerOf = new Map(differences.map((difference) => [difference, ignores.find((one) => owns(one, difference))]));
  const ignored = ignores
    .map((ignore) => ({
      ...ignore,
      differences: differences.filter((difference) => ownerOf.get(difference) === ignore),
    }))
    // A rule for every resource is listed only on those that have its field.
    .filter(
      ({ path, differences, isFromCode }) =>
        isFromCode || differences.length > 0 || valueAt(fields, ...path.slice(0, 1)) !== undefined,
    );
  return { ignored, drift: differences.filter((difference) => !ownerOf.get(difference)) };
}

function owns(ignore: Ignore, difference: Difference): boolean {
  if (ignore.path.length !== difference.path.length + 1) return isIgnoredBy(ignore, difference.path);
  const members = memberPaths(difference);
  return members.length > 0 && members.every((path) => isIgnoredBy(ignore, path));
}

function isEveryField(path: Path): boolean {
  return path.length === 1 && isWithin(path, EVERY_FIELD);
}

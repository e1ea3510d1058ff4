// Which of a version's objects use which. They refer to one another by name, in fields and in VCL.
import { groupBy } from '../../../../core/collections.ts';
import { isGroup, keysAt, readableText, textAt, type Value, valueAt } from '../../../../core/value/value.ts';

/** A block and a name. */
export type ObjectPath = [string, string];

const REFERRING_FIELDS = Object.entries({
  cache_condition: 'condition',
  request_condition: 'condition',
  response_condition: 'condition',
  healthcheck: 'healthcheck',
  response_object_name: 'response_object',
  uri_dictionary_name: 'dictionary',
});

const VCL_FIELDS = new Map([
  ['condition', 'statement'],
  ['header', 'source'],
  ['snippet', 'content'],
  ['vcl', 'content'],
]);

/** How VCL names each kind. Its first group is the name, with `_` for each character that VCL does not allow. */
const IN_VCL = Object.entries({
  acl: /~\s*(\w+)/g,
  backend: /\bF_(\w+)/g,
  dictionary: /\btable\.\w+\(\s*(\w+)/g,
  director: /\breq\.backend\s*==?\s*(\w+)/g,
  snippet: /\binclude\s+"snippet::([^"]+)"/g,
  vcl: /\binclude\s+"([^"]+)"/g,
});

const COMMENT_LINE = /^[ \t]*(#|\/\/).*/gm;

export function objectsIn(version: Value): ObjectPath[] {
  return keysAt(version).flatMap((block) =>
    keysAt(version, block)
      .filter((name) => isGroup(valueAt(version, block, name)))
      .map((name): ObjectPath => [block, name]),
  );
}

type Names = ReadonlyMap<string, ObjectPath[]>;

/** What an object uses. VCL can declare things itself, so a name in VCL counts only if it is `known`. */
function usedBy(block: string, object: Value | undefined, known: Names): ObjectPath[] {
  const named = REFERRING_FIELDS.flatMap(([field, kind]): ObjectPath[] => {
    const name = textAt(object, field);
    return name ? [[kind, name]] : [];
  });
  const members = keysAt(object, 'backends').map((name): ObjectPath => ['backend', name]);
  const vcl = readableText(valueAt(object, VCL_FIELDS.get(block) ?? ''))?.replace(COMMENT_LINE, '');
  return [...named, ...members, ...(vcl ? mentionedIn(vcl, known) : [])];
}

function mentionedIn(vcl: string, known: Names): ObjectPath[] {
  return IN_VCL.flatMap(([block, pattern]) =>
    [...vcl.matchAll(pattern)].flatMap(([, name = '']) => known.get(asInVcl([block, name])) ?? []),
  );
}

function asInVcl([block, name]: ObjectPath): string {
  return `${block} ${name.replace(/\W/g, '_')}`;
}

export interface BrokenUse {
  user: ObjectPath;
  used: ObjectPath;
}

/** The uses that lead nowhere in `after`, other than those that did so in `base` too. */
export function brokenUses(base: Value, after: Value, known: readonly Value[]): BrokenUse[] {
  const names = groupBy(known.flatMap(objectsIn), asInVcl);
  const missing = (version: Value, user: ObjectPath): ObjectPath[] =>
    usedBy(user[0], valueAt(version, ...user), names).filter((used) => valueAt(version, ...used) === undefined);
  return objectsIn(after).flatMap((user) => {
    const broken = missing(after, user);
    const before = new Set(broken.length > 0 ? missing(base, user).map(String) : []);
    return broken.filter((used) => !before.has(String(used))).map((used) => ({ user, used }));
  });
}

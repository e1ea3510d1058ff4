// An API version knows nothing of the properties that came after it.
import type { Kind } from '../ids.ts';
import { isObject, type Json } from '../json.ts';

/** By dotted path under `properties`, which leads through every element of a list. */
const FIRST_VERSIONS: Partial<Record<Kind, Readonly<Record<string, string>>>> = {
  originGroup: { authentication: '2025-06-01' },
  origin: { certificateNameCheckValidationMode: '2026-07-01', customCertificateSubjects: '2026-07-01' },
  ruleSet: { batchMode: '2025-12-01', rules: '2025-12-01' },
  wafPolicy: {
    'managedRules.managedRuleSets.ruleGroupOverrides.rules.sensitivity': '2025-10-01',
    'managedRules.exceptionsList': '2025-11-01',
  },
};

/** What tells the elements of those lists apart. */
const KEYS = ['ruleSetType', 'ruleGroupName', 'ruleId'];

/** The properties, with those that `version` lacks as they are in `source`. By default, that leaves them out. */
export function withNewerFrom(kind: Kind, version: string, properties: Json, source: Json = {}): Json {
  return Object.entries(FIRST_VERSIONS[kind] ?? {})
    .filter(([, first]) => first > version)
    .reduce((result, [path]) => copied(result, source, path.split('.')), properties);
}

function copied(target: Json, source: unknown, [name = '', ...rest]: readonly string[]): Json {
  const { [name]: mine, ...others } = target;
  const theirs = isObject(source) ? source[name] : undefined;
  if (rest.length === 0) return theirs === undefined ? others : { ...target, [name]: theirs };
  if (isObject(mine)) return { ...target, [name]: copied(mine, theirs, rest) };
  if (!Array.isArray(mine)) return target;
  const twinOf = (element: Json): unknown =>
    Array.isArray(theirs) && theirs.find((other) => KEYS.every((key) => other?.[key] === element[key]));
  return { ...target, [name]: mine.map((one) => (isObject(one) ? copied(one, twinOf(one), rest) : one)) };
}

import type { Element, Rule, Variable } from '../model.ts';
import { withSortedKeys } from '../rules/tree.ts';

/** A tree as the provider's Go structures write it: known keys only, in their order, and without empty values. */
export function rulesString(rules: Rule, comments = '', indent?: number): string {
  return JSON.stringify(withoutEmpty({ comments, rules: ruleFields(rules) }), null, indent).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function withoutEmpty(fields: Record<string, unknown>): object {
  return Object.fromEntries(
    Object.entries(fields).filter(
      ([key, value]) => key === 'name' || (Array.isArray(value) ? value.length > 0 : value),
    ),
  );
}

function ruleFields(rule: Rule): object {
  return withoutEmpty({
    advancedOverride: rule.advancedOverride,
    behaviors: rule.behaviors?.map(elementFields),
    children: rule.children?.map(ruleFields),
    comments: rule.comments,
    criteria: rule.criteria?.map(elementFields),
    criteriaLocked: rule.criteriaLocked,
    customOverride: rule.customOverride,
    name: rule.name,
    options: withoutEmpty({ is_secure: rule.options?.is_secure }),
    uuid: rule.uuid,
    templateUuid: rule.templateUuid,
    templateLink: rule.templateLink,
    variables: rule.variables?.map(variableFields),
    criteriaMustSatisfy: rule.criteriaMustSatisfy,
  });
}

function elementFields({ locked, name, options, uuid, templateUuid }: Element): object {
  return withoutEmpty({ locked, name, options: withSortedKeys(options), uuid, templateUuid });
}

function variableFields({
  description = null,
  hidden = false,
  name,
  sensitive = false,
  value = null,
}: Variable): object {
  return { description, hidden, name, sensitive, value };
}

import type { Json } from '../json.ts';

const IRREGULAR_CONDITIONS: Readonly<Record<string, string>> = {
  UrlPath: 'UrlPathMatch',
  UrlFileExtension: 'UrlFileExtensionMatch',
  UrlFileName: 'UrlFilename',
};

/** One of a rule's actions, by its ARM name. */
export function action(name: string, parameters: Json): Json {
  const type = name.endsWith('Header') ? 'Header' : name;
  return { name, parameters: { typeName: `DeliveryRule${type}ActionParameters`, ...parameters } };
}

/** One of a rule's conditions, by its ARM name. */
export function condition(name: string, operator: string, matchValues: readonly string[], more: Json = {}): Json {
  const typeName = `DeliveryRule${IRREGULAR_CONDITIONS[name] ?? name}ConditionParameters`;
  return { name, parameters: { typeName, operator, matchValues, ...more } };
}

export function responseHeader(headerName: string, value: string): Json {
  return action('ModifyResponseHeader', { headerAction: 'Overwrite', headerName, value });
}

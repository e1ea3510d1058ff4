// The provider does not mark `rules` as sensitive, so its secrets are found by name.

import { saysSecret } from '../../../core/secrets/secret-names.ts';
import type { Content } from '../../../core/value/fields.ts';
import { type Path, textAt, type Value } from '../../../core/value/value.ts';

export const IN_ANY_BEHAVIOR =
  /^(secretKey|nonce|g2oToken|apiKey|salt|transitionKey)$|CookieSalt$|[a-z]Secret(Access)?Key$|KeySecret$|[pP]assword\d?$/;

export const SECRET_OPTIONS: Readonly<Record<string, readonly string[]>> = {
  advanced: ['xml'],
  matchAdvanced: ['openXml', 'closeXml'],
  dcpAuthHMACTransformation: ['hashConversionKey'],
  edgeOriginAuthorization: ['value'],
  enhancedDebug: ['debugKey'],
  manifestPersonalization: ['hlsQueryParamTransitionKey'],
  originCharacteristics: ['awsAccessKeyId', 'gcsHmacKeyAccessId', 'aosHmacKeyAccessId'],
  requestCookie: ['value'],
  requestHeader: ['values'],
  segmentedContentProtection: ['key'],
  setVariable: ['encryptionKey', 'hmacKey'],
  verifyTokenAuthorization: ['key'],
};

export function isSecretOption(element: string, option: string): boolean {
  return (
    IN_ANY_BEHAVIOR.test(option) ||
    (Object.hasOwn(SECRET_OPTIONS, element) && SECRET_OPTIONS[element]?.includes(option) === true)
  );
}

/** What is assigned to a variable, or matched against it, is as secret as the variable. */
export const VARIABLE_VALUES: readonly string[] = ['variableValue', 'variableValues', 'variableExpression'];

const HEADER_VALUES = ['headerValue', 'newHeaderValue', 'regexHeaderMatch', 'regexHeaderReplace'];
const FREE_TEXT = /^(body|\((comments|description)\))$/;

/** What the value at a path in a tree is. `owner` holds the options beside it. */
export function contentIn(owner: Value | undefined, path: Path): Content {
  const [list, key = '', option = ''] = [path.at(-3), path.at(-2), path.at(-1)];
  const isVariable = list === 'variables' && option === 'value';
  if (isVariable || VARIABLE_VALUES.includes(option))
    return { isSecret: saysSecret(isVariable ? key : (textAt(owner, 'variableName') ?? '')), isFreeText: true };
  if (!HEADER_VALUES.includes(option)) return { name: option, isFreeText: FREE_TEXT.test(option) };
  return { name: headerOf(owner), isForOrigin: key.includes('Request') };
}

/** Each action has its own option for a standard header's name, and may leave the others' behind. */
function headerOf(options: Value | undefined): string {
  const action = textAt(options, 'action');
  const standard = textAt(options, action === 'ADD' ? 'standardAddHeaderName' : 'standardModifyHeaderName');
  return standard && standard !== 'OTHER' ? standard : (textAt(options, 'customHeaderName') ?? '');
}

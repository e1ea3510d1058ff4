// The provider does not mark `rules` as sensitive, so its secrets are found by name.

const IN_ANY_BEHAVIOR =
  /^(secretKey|nonce|g2oToken|apiKey|salt|transitionKey)$|CookieSalt$|[a-z]Secret(Access)?Key$|KeySecret$|[pP]assword\d?$/;

/** Request headers are how an origin is told a shared secret. What a response carries, every client sees. */
const HEADER_VALUES = ['headerValue', 'newHeaderValue', 'regexHeaderMatch', 'regexHeaderReplace'];

export const SECRET_OPTIONS: Readonly<Record<string, readonly string[]>> = {
  advanced: ['xml'],
  matchAdvanced: ['openXml', 'closeXml'],
  dcpAuthHMACTransformation: ['hashConversionKey'],
  edgeOriginAuthorization: ['value'],
  enhancedDebug: ['debugKey'],
  manifestPersonalization: ['hlsQueryParamTransitionKey'],
  modifyIncomingRequestHeader: HEADER_VALUES,
  modifyOutgoingRequestHeader: HEADER_VALUES,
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

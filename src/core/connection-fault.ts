import { Failure } from './failure.ts';
import { isObject, type JsonObject, own } from './value/json.ts';

const PROXY_CODE = 'PROXY_FAILURE';
const PROXY_OPENING = 'The proxy ';
const MOST_CAUSES = 8;

/** The SDKs wrap an error and keep only its code and its message, so it is known by those. */
export class ProxyFailure extends Failure {
  readonly code = PROXY_CODE;

  /** `rest` follows "The proxy". */
  constructor(rest: string) {
    super(PROXY_OPENING + rest);
  }
}

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|CERT_(UNTRUSTED|SIGNATURE_FAILURE)|INVALID_CA/;
const EXTRA_AUTHORITIES = "set NODE_EXTRA_CA_CERTS to that authority's PEM file, and start Driftline again";

const OTHER_FAULTS: Readonly<Record<string, string>> = {
  CERT_HAS_EXPIRED: "has expired. Renew it, or check this machine's clock",
  CERT_NOT_YET_VALID: "is not valid yet. Check this machine's clock",
  ERR_TLS_CERT_ALTNAME_INVALID: 'is for another host name. Check the address',
};

/** What is wrong and the next step, when a proxy or the certificate of `party` is why a call failed. */
export function connectionFault(party: string, error: unknown): string | undefined {
  const message = causesOf(error).findLast(({ code }) => code === PROXY_CODE)?.message;
  if (typeof message === 'string' && message.includes(PROXY_OPENING))
    return `${party} was not asked. ${message.slice(message.lastIndexOf(PROXY_OPENING))}`;
  const fault = certificateFault(error);
  return fault && `${party} ${fault}.`;
}

/** The words that follow the name of whoever showed the certificate. `howToTrust` names an authority to Driftline. */
export function certificateFault(error: unknown, howToTrust = EXTRA_AUTHORITIES): string | undefined {
  const [fault] = causesOf(error).flatMap(({ code }) =>
    UNTRUSTED.test(String(code))
      ? `is not trusted. If a private authority signed it, ${howToTrust}`
      : (own(OTHER_FAULTS, String(code)) ?? []),
  );
  return fault && `has a certificate that ${fault}`;
}

function causesOf(error: unknown): JsonObject[] {
  const causes: JsonObject[] = [];
  for (let next = error; isObject(next) && causes.length < MOST_CAUSES; next = next.cause) causes.push(next);
  return causes;
}

const encoder = new TextEncoder();

export interface SigningOptions {
  /** How many bytes of a POST body are hashed. */
  readonly maxBody?: number;
  readonly headersToSign?: readonly string[];
}

export interface Message {
  readonly method: string;
  readonly url: URL;
  readonly headers: Headers;
  readonly body: Uint8Array<ArrayBuffer>;
}

export interface Authorization {
  /** The header up to the signature, which covers it. */
  readonly preamble: string;
  readonly clientToken: string;
  readonly accessToken: string;
  readonly timestamp: string;
  readonly signature: string;
}

const HEADER =
  /^(EG1-HMAC-SHA256 client_token=([^;]+);access_token=([^;]+);timestamp=([^;]+);nonce=[^;]+;)signature=(.+)$/;

export function parseAuthorization(header: string | null): Authorization | undefined {
  const match = HEADER.exec(header ?? '');
  if (!match) return undefined;
  const [, preamble = '', clientToken = '', accessToken = '', timestamp = '', signature = ''] = match;
  return { preamble, clientToken, accessToken, timestamp, signature };
}

/** Epoch milliseconds, or NaN unless shaped like `20260302T09:00:00+0000`. */
export function parseTimestamp(timestamp: string): number {
  const match = /^(\d{4})(\d\d)(\d\d)(T\d\d:\d\d:\d\d)\+0000$/.exec(timestamp);
  return match ? Date.parse(`${match[1]}-${match[2]}-${match[3]}${match[4]}Z`) : Number.NaN;
}

/** The signature that a message should carry. The scheme is `https` even when a test serves plain HTTP. */
export async function signatureOf(
  { method, url, headers, body }: Message,
  { preamble, timestamp }: Pick<Authorization, 'preamble' | 'timestamp'>,
  secret: string,
  { maxBody = 131_072, headersToSign = [] }: SigningOptions = {},
): Promise<string> {
  const signedHeaders = headersToSign
    .filter((name) => headers.has(name))
    .map((name) => `${name.toLowerCase()}:${headers.get(name)?.replace(/\s+/g, ' ')}`);
  const isHashed = method === 'POST' && body.length > 0;
  const bodyHash = isHashed ? base64(await crypto.subtle.digest('SHA-256', body.subarray(0, maxBody))) : '';
  const fields = [method, 'https', url.host, url.pathname + url.search, signedHeaders.join('\t'), bodyHash, preamble];
  return hmac(await hmac(secret, timestamp), fields.join('\t'));
}

async function hmac(key: string, text: string): Promise<string> {
  const imported = await crypto.subtle.importKey('raw', encoder.encode(key), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  return base64(await crypto.subtle.sign('HMAC', imported, encoder.encode(text)));
}

function base64(bytes: ArrayBuffer): string {
  return btoa(String.fromCharCode(...new Uint8Array(bytes)));
}

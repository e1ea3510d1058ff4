/** A refusal. The API answers with it as a problem document; console operations let it propagate. */
export class AkamaiError extends Error {
  override readonly name = 'AkamaiError';
  readonly status: number;
  readonly body: object;

  /** A `slug` that starts with a slash belongs to the gateway in front of PAPI. */
  constructor(status: number, slug: string, detail: string, extra: object = {}) {
    super(`${status} ${slug}: ${detail}`);
    this.status = status;
    const title = slug.replace(/.*\//, '').replaceAll('-', ' ');
    this.body = {
      type: problemType(slug),
      title: title.replace(/^./, (first) => first.toUpperCase()),
      detail,
      status,
      ...extra,
    };
  }
}

export function problemType(slug: string): string {
  return `https://problems.luna.akamaiapis.net${slug.startsWith('/') ? '' : '/papi/v0/'}${slug}`;
}

export function badRequest(detail: string): AkamaiError {
  return new AkamaiError(400, 'http/bad-request', detail);
}

export function forbidden(detail: string): AkamaiError {
  return new AkamaiError(403, 'http/forbidden', detail);
}

export function notFound(what: string): AkamaiError {
  return new AkamaiError(404, 'http/not-found', `There is no ${what}.`);
}

/** A 429 that waiting does not cure. */
export function quotaExceeded(limitKey: string, limit: number, used: number): AkamaiError {
  return new AkamaiError(429, 'limit-exceeded', `${used} is over the limit of ${limit}.`, {
    limitKey,
    limit,
    remaining: limit - used,
  });
}

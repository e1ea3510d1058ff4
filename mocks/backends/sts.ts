export interface Sts {
  /** Each request's form, with the access key id that signed it as `Signer`. */
  requests: Record<string, string | undefined>[];
  /** How long what it grants lasts. */
  lifetimeMs: number;
  fetch(request: Request): Promise<Response>;
}

/** STS with one role, whose sessions have the access key id ASSUMED. Its trust policy may ask for an external id. */
export function createSts(roleArn: string, externalId?: string): Sts {
  const sts: Sts = {
    requests: [],
    lifetimeMs: 3_600_000,
    async fetch(request): Promise<Response> {
      const form = Object.fromEntries(new URLSearchParams(await request.text()));
      sts.requests.push({ ...form, Signer: /Credential=(\w+)/.exec(request.headers.get('authorization') ?? '')?.[1] });
      if (form.RoleArn !== roleArn || (externalId && form.ExternalId !== externalId))
        return new Response('<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>', { status: 403 });
      const expiration = new Date(Date.now() + sts.lifetimeMs).toISOString();
      const credentials = `<AccessKeyId>ASSUMED</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>session</SessionToken><Expiration>${expiration}</Expiration>`;
      const { Action } = form;
      return new Response(
        `<${Action}Response><${Action}Result><Credentials>${credentials}</Credentials></${Action}Result></${Action}Response>`,
      );
    },
  };
  return sts;
}

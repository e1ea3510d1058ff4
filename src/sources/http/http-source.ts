import { parseBaseUrl } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import { contentHash } from '../../core/value/json.ts';
import { tolerate } from '../../http/refusal.ts';
import { Client } from '../hosted/client.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import type { HttpSettings } from './settings.ts';

const CREDENTIAL_PARAMETER = /token|secret|passw|sig|auth|credential|expires|api.?key|^x-(amz|goog)-/i;
const CHECK_CREDENTIALS = "Check the source's username and password, or TF_HTTP_USERNAME and TF_HTTP_PASSWORD.";

/** The protocol has no validator, so listing downloads the state and reading hands that copy over. */
export function httpSource(settings: HttpSettings, context: SourceContext): Source {
  const name = nameOf(settings.address);
  const client = new Client(
    {
      label: 'The state server',
      base: () => parseBaseUrl(settings.address, 'address'),
      headers: () => basicAuthentication(settings, context),
      advice: { 401: CHECK_CREDENTIALS, 403: CHECK_CREDENTIALS },
    },
    context,
  );
  return {
    name,
    async list(): Promise<StateHandle[]> {
      // The address is only checked here, not tidied: its query and last slash may matter to the server.
      parseBaseUrl(settings.address, 'address');
      const answer = await client.download(new URL(settings.address)).catch(tolerate(404));
      // A mistyped path answers 404 too, and must not pass for a state with nothing to watch.
      if (!answer) throw new Failure('The server has no state at this address. Check address.');
      if (answer.status === 204) return [];
      return [
        {
          name,
          version: Buffer.from(await crypto.subtle.digest('SHA-256', answer.body)).toString('hex'),
          lock: { status: 'unknown', reason: 'The http backend cannot show a lock without taking it.' },
          modifiedAt: Date.parse(answer.headers.get('last-modified') ?? '') || undefined,
          read: async () => answer.body,
        },
      ];
    },
  };
}

function basicAuthentication(settings: HttpSettings, context: SourceContext): Record<string, string> {
  const username = settings.username ?? context.environment.TF_HTTP_USERNAME;
  if (!username) {
    if (settings.password) throw new Failure('There is a password but no user. Set username, or TF_HTTP_USERNAME.');
    return {};
  }
  const password = settings.password ? context.reveal(settings.password) : context.environment.TF_HTTP_PASSWORD;
  return { authorization: `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}` };
}

/** A query may choose the state or hold a credential. A digest of the first kind keeps names apart and shows neither. */
function nameOf(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.protocol.startsWith('http')) return 'http';
  const choice = [...url.searchParams].filter(([key]) => !CREDENTIAL_PARAMETER.test(key));
  return url.origin + url.pathname + (choice.length > 0 ? `#${contentHash(choice).slice(0, 8)}` : '');
}

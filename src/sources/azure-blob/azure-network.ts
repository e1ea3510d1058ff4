import { createDefaultHttpClient, type HttpClient } from '@azure/core-rest-pipeline';
import { agentFor } from '../../http/node/agents.ts';

/**
 * Driftline's agent takes the place of this proxy. Without one the SDK reads HTTPS_PROXY itself, and throws on
 * forms that Terraform accepts.
 */
export const proxyOptions = { host: 'http://unused.invalid', port: 80 };

/** For signing in, where the SDK replaces the error of a failed connection with one that says nothing of it. */
export class SignInClient implements HttpClient {
  readonly #client = createDefaultHttpClient();
  /** Why the latest request got no answer. */
  connectionError: unknown;

  sendRequest: HttpClient['sendRequest'] = async (request) => {
    request.agent = agentFor(request.url);
    this.connectionError = undefined;
    return this.#client.sendRequest(request).catch((error) => {
      this.connectionError = error;
      throw error;
    });
  };
}

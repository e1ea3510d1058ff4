import { z } from 'zod';
import { Cache } from '../../core/cache.ts';
import { Failure } from '../../core/failure.ts';
import { exchange, isSuccess, NoAnswer } from '../../http/exchange.ts';
import { requireToken } from '../hosted/credentials.ts';
import { readJson } from '../hosted/read-json.ts';
import type { SourceContext } from '../source.ts';
import { type Login, savedLogin, saveRefreshToken } from './login.ts';
import type { PulumiCloudSettings } from './settings.ts';

const GIVE_ONE = "Run `pulumi login`, or set PULUMI_ACCESS_TOKEN or the source's token.";

const Grant = z.object({ access_token: z.string().min(1), refresh_token: z.string().nullish() });

/** The token that was given, or else that of the saved login, which may expire and have a refresh token beside it. */
export class PulumiToken {
  readonly #settings: PulumiCloudSettings;
  readonly #base: () => string;
  readonly #context: SourceContext;
  /** It stands in for `expired` until Pulumi saves another. */
  #renewed?: { expired: string | undefined; token: string };
  readonly #renewals = new Cache<void>();

  constructor(settings: PulumiCloudSettings, base: () => string, context: SourceContext) {
    this.#settings = settings;
    this.#base = base;
    this.#context = context;
  }

  /** Empty for a login that has only a refresh token, so that the server's refusal leads to `renew`. */
  headers(): Record<string, string> {
    const login = this.#login();
    const renewed = login && this.#renewed?.expired === login.accessToken ? this.#renewed?.token : undefined;
    const token = this.#given() ?? renewed ?? login?.accessToken;
    return login && !token ? {} : { authorization: `token ${requireToken(token, GIVE_ONE)}` };
  }

  /** Whether there is now another token than the one that was refused. */
  async renew(refused: Record<string, string>): Promise<boolean> {
    if (refused.authorization !== this.headers().authorization) return true;
    const login = this.#login();
    if (!login?.refreshToken) return false;
    // A refresh token may be good for one use, so requests that were refused together share it.
    const { refreshToken } = login;
    await this.#renewals.share(refreshToken, () => this.#refresh(login, refreshToken));
    return true;
  }

  #given(): string | undefined {
    const { token } = this.#settings;
    return token ? this.#context.reveal(token) : this.#context.environment.PULUMI_ACCESS_TOKEN || undefined;
  }

  #login(): Login | undefined {
    return this.#given() === undefined ? savedLogin(this.#base(), this.#context.environment) : undefined;
  }

  async #refresh(login: Login, refresh_token: string): Promise<void> {
    const url = new URL(`${this.#base()}/api/oauth/token`);
    const body = new URLSearchParams({ grant_type: 'refresh_token', refresh_token });
    const answer = await exchange({ party: 'Pulumi Cloud', url, method: 'POST', body }, this.#context.fetch);
    if (answer instanceof NoAnswer) throw answer;
    const grant = isSuccess(answer) && readJson(answer.body, Grant);
    if (!grant)
      throw new Failure(`The saved login has expired, and was not renewed (HTTP ${answer.status}). ${GIVE_ONE}`);
    this.#renewed = { expired: login.accessToken, token: grant.access_token };
    if (grant.refresh_token && grant.refresh_token !== refresh_token) saveRefreshToken(login, grant.refresh_token);
  }
}

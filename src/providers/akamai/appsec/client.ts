import type { z } from 'zod';
import type { AllowedCall, Segments } from '../../../http/allow-list.ts';
import { answersBy } from '../../../http/error-rules.ts';
import type { Reader } from '../../../http/gateway.ts';
import { ERROR_RULES } from '../api/errors.ts';
import { type Activation, Activations, Config, Configs, Coverage, Export } from './schemas.ts';

export const API = ['appsec', 'v1'] as const;

export const ALLOW_LIST: readonly AllowedCall[] = [
  'GET /appsec/v1/configs',
  'GET /appsec/v1/configs/*',
  'GET /appsec/v1/configs/*/activations',
  'GET /appsec/v1/configs/*/custom-rules/*',
  'GET /appsec/v1/configs/*/versions/*/security-policies/*/mode',
  'GET /appsec/v1/configs/*/versions/*/security-policies/*/wap-selected-hostnames',
  'GET /appsec/v1/export/configs/*/versions/*',
  'GET /appsec/v1/hostname-coverage',
  'POST /appsec/v1/activations',
];

export const ANSWERS = answersBy({
  ...ERROR_RULES,
  absent: /not-found$/i,
  forbidden: {
    who: 'The API client',
    advice: 'Grant it the Application Security API, and check its groups and the account switch key.',
  },
});

/** With these Akamai says that the account's product has no report of coverage. */
const NOT_OFFERED = [400, 403, 404];

export class AppsecClient {
  readonly #http: Reader;

  constructor(http: Reader) {
    this.#http = http;
  }

  async configs(): Promise<Config[]> {
    return (await this.#get(['configs'], Configs, 'list the security configurations')).configurations;
  }

  async config(id: number): Promise<Config | undefined> {
    const answer = await this.#http.get([...API, 'configs', id]);
    return ANSWERS.bodyIfFound(answer, Config, 'read the security configuration');
  }

  /** Newest first. */
  async activations(id: number): Promise<Activation[]> {
    const what = "read the security configuration's activations";
    const { activationHistory } = await this.#get(['configs', id, 'activations'], Activations, what);
    return activationHistory.toSorted((a, b) => (a.at && b.at && b.at - a.at) || b.id - a.id);
  }

  export(id: number, version: number): Promise<Export> {
    const schema = Export.refine((exported) => exported.version === version);
    const what = `export v${version} of the security configuration`;
    return this.#get(['export', 'configs', id, 'versions', version], schema, what);
  }

  /** For what an export leaves out. */
  ofPolicy<T>(id: number, version: number, policy: string, setting: string, schema: z.ZodType<T>): Promise<T> {
    const path = ['configs', id, 'versions', version, 'security-policies', policy, setting];
    return this.#get(path, schema, 'read the security policy');
  }

  async coverage(): Promise<Coverage> {
    const answer = await this.#http.get([...API, 'hostname-coverage']);
    if (NOT_OFFERED.includes(answer.status)) return [];
    return ANSWERS.bodyOf(answer, Coverage, 'read which hostnames are protected').hostnameCoverage;
  }

  async #get<T>(path: Segments, schema: z.ZodType<T>, what: string): Promise<T> {
    return ANSWERS.bodyOf(await this.#http.get([...API, ...path]), schema, what);
  }
}

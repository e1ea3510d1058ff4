// What the provider gives an attribute that a block leaves out. Those of logs have changed between its releases.
import { own } from '../../../core/value/json.ts';
import type { Scalar } from '../../../core/value/value.ts';

export const DEFAULTS: Readonly<Record<string, Readonly<Record<string, Scalar>>>> = {
  backend: {
    ...{ between_bytes_timeout: 10_000, connect_timeout: 1000, first_byte_timeout: 15_000 },
    ...{ max_conn: 200, port: 80, ssl_check_cert: true, weight: 100 },
  },
  condition: { priority: 10 },
  director: { quorum: 75, retries: 5, type: 1 },
  dynamicsnippet: { priority: 100 },
  header: { priority: 100 },
  healthcheck: {
    ...{ check_interval: 5000, expected_response: 200, http_version: '1.1', initial: 3 },
    ...{ method: 'HEAD', threshold: 3, timeout: 5000, window: 5 },
  },
  rate_limiter: { feature_revision: 1 },
  response_object: { response: 'OK', status: 200 },
  snippet: { priority: 100 },
};

export function defaultOf(block: string, name: string): Scalar | undefined {
  return own(own(DEFAULTS, block) ?? {}, name);
}

import { z } from 'zod';
import { connectionFault } from '../../core/connection-fault.ts';
import { Failure } from '../../core/failure.ts';

export interface Service {
  name: string;
  /** What the service's own error codes mean, each with the next step. */
  advice: Readonly<Record<string, string>>;
}

/** An SDK's message can quote a signed URL or the response, so only a status and a plain code are ever kept. */
const Code = z
  .string()
  .regex(/^[A-Za-z_]{1,60}$/)
  .optional()
  .catch(undefined);
const Status = z.number().optional().catch(undefined);
const SdkError = z
  .object({
    name: Code,
    code: Code,
    status: Status,
    statusCode: Status,
    $metadata: z.object({ httpStatusCode: Status }).optional(),
  })
  .catch({});

export function factsOf(error: unknown): { code?: string; status?: number } {
  const { name, code, status, statusCode, $metadata } = SdkError.parse(error);
  return {
    code: code ?? (name === 'Error' ? undefined : name),
    status: status ?? statusCode ?? $metadata?.httpStatusCode,
  };
}

function detailOf(error: unknown): string {
  const { status, code } = factsOf(error);
  const detail = [status, code].filter(Boolean).join(' ');
  return detail && ` (${detail})`;
}

export function serviceFailure({ name, advice }: Service, permission: string, error: unknown): Failure {
  const fault = connectionFault(name, error);
  if (fault) return new Failure(fault);
  if (error instanceof Failure) return error;
  const { status, code = '' } = factsOf(error);
  const what = status === undefined ? 'could not be reached, or its answer broke off' : 'answered with an error';
  const next = Object.hasOwn(advice, code) ? advice[code] : adviceFor(status, permission);
  return new Failure(`${name} ${what}${detailOf(error)}. ${next}`);
}

function adviceFor(status: number | undefined, permission: string): string {
  if (status === undefined) return 'Check the network and the endpoint.';
  if (status === 401) return 'The credentials are wrong or have expired. Renew them.';
  if (status === 403) return `Access was denied. The credentials need ${permission}.`;
  if (status === 404) return 'It does not exist, or was just removed. Check the names in the settings.';
  if (status === 429 || status >= 500) return 'It is busy or failing. Try again later.';
  return 'Check the settings of this source.';
}

/** For `catch` around getting credentials, whose errors are not the store's. */
export function signInFailure(how: string, nextStep: string): (error: unknown) => never {
  return (error) => {
    const fault = connectionFault('The sign-in service', error);
    if (fault) throw new Failure(`Could not sign in with ${how}. ${fault}`);
    throw error instanceof Failure
      ? error
      : new Failure(`Could not sign in with ${how}${detailOf(error)}. ${nextStep}`);
  };
}

export function metadataNotAllowed(asker: string): Failure {
  return new Failure(`${asker} would ask this machine's metadata address. Set instance_credentials: true to allow it.`);
}

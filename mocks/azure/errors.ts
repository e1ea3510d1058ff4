export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** A refusal: an answer over HTTP, and an exception in the portal. */
export class ArmError extends Error {
  readonly status: number;
  readonly code: string;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, code: string, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.headers = headers;
  }

  get body(): { error: Failure } {
    return { error: { code: this.code, message: this.message } };
  }
}

export function badRequest(message: string): ArmError {
  return new ArmError(400, 'BadRequest', message);
}

export function notFound(code = 'NotFound'): ArmError {
  return new ArmError(404, code, 'The requested resource was not found.');
}

export function methodNotAllowed(method: string): ArmError {
  return new ArmError(405, 'MethodNotAllowed', `The resource does not support the method '${method}'.`);
}

import { forbidden, notFound } from '../errors.ts';
import { canReach, type Identities, type Token } from '../identity.ts';
import type { Context, Service } from '../model.ts';
import type { Scope } from '../rules/scope.ts';
import { getService } from '../rules/services.ts';
import { getVersion } from '../rules/versions.ts';
import type { Input, Values } from '../schema/fields.ts';
import type { Store } from '../store.ts';

interface CallParts {
  readonly ctx: Context;
  readonly url: URL;
  readonly input: Input;
  /** The metadata of the package that was sent, if a valid one was. */
  readonly upload?: Values;
  readonly token: Token;
  readonly identities: Identities;
}

/** An authenticated request, as a handler sees it. */
export interface Call extends CallParts {
  param(name: string): string;
  /** The service named in the path. */
  service(): Service;
  /** The version named in the path. */
  scope(): Scope;
}

export function createCall(store: Store, params: ReadonlyMap<string, string>, parts: CallParts): Call {
  const { ctx, token } = parts;
  const param = (name: string): string => params.get(`:${name}`) ?? '';
  if (params.has(':service')) assertReach(token, param('service'));

  return {
    ...parts,
    param,
    service: () => getService(ctx.data, param('service')),
    scope(): Scope {
      const service = getService(ctx.data, param('service'));
      const version = getVersion(service, Number(param('version')));
      if (version.isClone && !store.hasCloneAppeared(version.createdAt)) throw notFound('version', version.number);
      return { ctx, service, version };
    },
  };
}

export function assertReach(token: Token, serviceId: string): void {
  if (!canReach(token, serviceId)) throw forbidden(`The token has no access to service '${serviceId}'`);
}

import { found, notFound } from '../../errors.ts';
import type { Membership, VersionObject } from '../../model.ts';
import { addMember, getMembership, removeMember } from '../../rules/memberships.ts';
import { createObject, deleteObject, getObject, updateObject } from '../../rules/objects.ts';
import { objectsOf, type Scope } from '../../rules/scope.ts';
import { liveServices } from '../../rules/services.ts';
import { KINDS, type Kind } from '../../schema/kinds.ts';
import { assertReach, type Call } from '../call.ts';
import { OK, type Routes, VERSION } from '../router.ts';
import { dates, objectView } from '../views.ts';

/** Where a single object of a kind is addressed, and how to find it from there. */
interface Address {
  readonly path: string;
  locate(call: Call): { scope: Scope; object: VersionObject };
}

const MEMBERSHIP = `${VERSION}/director/:director/backend/:backend`;

export const objectRoutes: Routes = {
  ...Object.fromEntries(KINDS.flatMap((kind) => Object.entries(routesFor(kind)))),

  [`PUT ${VERSION}/vcl/:name/main`]: ({ scope, param }) =>
    objectView(scope(), 'vcl', updateObject(scope(), 'vcl', param('name'), { main: true })),

  [`GET ${MEMBERSHIP}`]: ({ scope, param }) =>
    membershipView(scope(), getMembership(scope().version, param('director'), param('backend'))),

  [`POST ${MEMBERSHIP}`]: ({ scope, param }) =>
    membershipView(scope(), addMember(scope(), param('director'), param('backend'))),

  [`DELETE ${MEMBERSHIP}`]: ({ scope, param }) => {
    removeMember(scope(), param('director'), param('backend'));
    return OK;
  },
};

function routesFor(kind: Kind): Routes {
  const { path, locate } = addressOf(kind);
  return {
    [`GET ${VERSION}/${kind}`]: (call) => {
      const scope = call.scope();
      return objectsOf(scope.version, kind).map((object) => objectView(scope, kind, object));
    },
    [`POST ${VERSION}/${kind}`]: ({ scope, input }) => objectView(scope(), kind, createObject(scope(), kind, input)),
    [`GET ${path}`]: (call) => {
      const { scope, object } = locate(call);
      return objectView(scope, kind, object);
    },
    [`PUT ${path}`]: (call) => {
      const { scope, object } = locate(call);
      return objectView(scope, kind, updateObject(scope, kind, object.name, call.input));
    },
    [`DELETE ${path}`]: (call) => {
      const { scope, object } = locate(call);
      deleteObject(scope, kind, object.name);
      return OK;
    },
  };
}

function addressOf(kind: Kind): Address {
  if (kind === 'rate-limiters') return { path: '/rate-limiters/:id', locate: locateRateLimiter };
  if (kind === 'resource') return { path: `${VERSION}/resource/:id`, locate: locateResourceLink };
  return {
    path: `${VERSION}/${kind}/:name`,
    locate: ({ scope, param }) => ({ scope: scope(), object: getObject(scope().version, kind, param('name')) }),
  };
}

function locateResourceLink({ scope, param }: Call): ReturnType<Address['locate']> {
  const link = objectsOf(scope().version, 'resource').find(({ id }) => id === param('id'));
  return { scope: scope(), object: found(link, 'resource', param('id')) };
}

/** A rate limiter's id alone says which service and version it is in. */
function locateRateLimiter({ ctx, token, param }: Call): ReturnType<Address['locate']> {
  for (const service of liveServices(ctx.data)) {
    for (const version of service.versions) {
      const object = objectsOf(version, 'rate-limiters').find(({ id }) => id === param('id'));
      if (!object) continue;
      assertReach(token, service.id);
      return { scope: { ctx, service, version }, object };
    }
  }
  throw notFound('rate limiter', param('id'));
}

function membershipView({ service, version }: Scope, membership: Membership): object {
  return {
    ...dates(membership),
    service_id: service.id,
    version: version.number,
    director_name: membership.director,
    backend_name: membership.backend,
    deleted_at: null,
  };
}

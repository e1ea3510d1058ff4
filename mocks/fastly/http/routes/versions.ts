import type { Scope } from '../../rules/scope.ts';
import { faultsOf } from '../../rules/validation.ts';
import {
  activateVersion,
  addEmptyVersion,
  cloneVersion,
  deactivateVersion,
  lockVersion,
  setVersionComment,
  stageVersion,
  unstageVersion,
} from '../../rules/versions.ts';
import type { Input } from '../../schema/fields.ts';
import { type Handler, type Routes, VERSION } from '../router.ts';
import { versionView } from '../views.ts';

export const versionRoutes: Routes = {
  'GET /service/:service/version': (call) => {
    const service = call.service();
    return service.versions.map((version) => versionView(service, version));
  },

  'POST /service/:service/version': ({ ctx, input, service }) => {
    const { number, comment } = addEmptyVersion(ctx, service(), String(input.comment ?? ''));
    return { service_id: service().id, number, ...(comment && { comment }) };
  },

  [`GET ${VERSION}`]: ({ service, scope }) => versionView(service(), scope().version),
  [`PUT ${VERSION}/clone`]: ({ service, scope }) => versionView(service(), cloneVersion(scope())),
  [`PUT ${VERSION}`]: transition((scope, { comment }) =>
    setVersionComment(scope, String(comment ?? scope.version.comment)),
  ),
  [`PUT ${VERSION}/lock`]: transition(lockVersion),
  [`PUT ${VERSION}/activate`]: transition(activateVersion, { msg: null }),
  [`PUT ${VERSION}/deactivate`]: transition(deactivateVersion),
  [`PUT ${VERSION}/activate/staging`]: transition(stageVersion),
  [`PUT ${VERSION}/deactivate/staging`]: transition(unstageVersion),

  // An invalid version still answers 200: the verdict is in the body.
  [`GET ${VERSION}/validate`]: (call) => {
    const errors = faultsOf(call.scope());
    return { status: errors.length === 0 ? 'ok' : 'error', msg: errors[0] ?? null, errors, warnings: [] };
  },
};

function transition(change: (scope: Scope, input: Input) => void, extra = {}): Handler {
  return (call) => {
    const scope = call.scope();
    change(scope, call.input);
    return { ...versionView(scope.service, scope.version), ...extra };
  };
}

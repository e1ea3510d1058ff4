import { nothingHere } from '../../errors.ts';
import { setPackage } from '../../rules/packages.ts';
import type { Scope } from '../../rules/scope.ts';
import { imageOptimizerOf, setHttp3, updateImageOptimizer, updateSettings } from '../../rules/settings.ts';
import { OK, type Routes, VERSION } from '../router.ts';
import { dates } from '../views.ts';

/** The parts of a version that it has at most one of. */
export const settingsRoutes: Routes = {
  [`GET ${VERSION}/settings`]: ({ scope }) => settingsView(scope()),
  [`PUT ${VERSION}/settings`]: ({ scope, input }) => {
    updateSettings(scope(), input);
    return settingsView(scope());
  },

  [`GET ${VERSION}/http3`]: ({ scope }) => http3View(scope()),
  [`POST ${VERSION}/http3`]: ({ scope }) => {
    setHttp3(scope(), true);
    return http3View(scope());
  },
  // Also when it is off: the Terraform provider sends this for every new service, and would stop at an error.
  [`DELETE ${VERSION}/http3`]: ({ scope }) => {
    setHttp3(scope(), false);
    return OK;
  },

  [`GET ${VERSION}/image_optimizer_default_settings`]: ({ scope }) => present(imageOptimizerOf(scope())),
  [`PATCH ${VERSION}/image_optimizer_default_settings`]: ({ scope, input }) => updateImageOptimizer(scope(), input),

  [`GET ${VERSION}/package`]: ({ scope }) => packageView(scope()),
  [`PUT ${VERSION}/package`]: ({ scope, upload }) => {
    setPackage(scope(), upload);
    return packageView(scope());
  },

  // Providers before 6.0 ask for the retired WAF of every service.
  'GET /waf/firewalls': () => ({ data: [] }),
};

function packageView(scope: Scope): object {
  const upload = present(scope.version.package);
  return { ...owner(scope), ...dates(upload), id: upload.id, metadata: upload.values, deleted_at: null };
}

function settingsView(scope: Scope): object {
  return { ...owner(scope), ...scope.version.settings };
}

function http3View(scope: Scope): object {
  const http3 = present(scope.version.http3);
  return { ...owner(scope), ...dates(http3), ...http3.values, id: http3.id, feature_update_available: false };
}

function owner({ service, version }: Scope): object {
  return { service_id: service.id, version: version.number };
}

function present<T>(part: T | null): T {
  if (part === null) throw nothingHere();
  return part;
}

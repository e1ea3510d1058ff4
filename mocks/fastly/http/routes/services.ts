import { found } from '../../errors.ts';
import { canReach } from '../../identity.ts';
import type { Service } from '../../model.ts';
import { createService, deleteService, liveServices, updateService } from '../../rules/services.ts';
import { getVersion } from '../../rules/versions.ts';
import type { Call } from '../call.ts';
import { linkedPage, positiveParam } from '../paging.ts';
import { OK, type Routes } from '../router.ts';
import { expandedVersionView, serviceView } from '../views.ts';

export const serviceRoutes: Routes = {
  'GET /service': (call) =>
    linkedPage(reachableServices(call), call.url, 20, (service) => ({
      ...serviceView(service),
      paused: service.paused,
      version: headlineVersion(service),
      ...(call.url.searchParams.get('filter[include_versions]') === 'false' && { versions: undefined }),
    })),

  'POST /service': ({ ctx, input }) => singleView(createService(ctx, input)),

  'GET /service/search': (call) => {
    const name = call.url.searchParams.get('name') ?? '';
    const match = reachableServices(call).find((service) => service.name === name);
    return serviceView(found(match, 'service', name));
  },

  'GET /service/:service': (call) => singleView(call.service()),

  'PUT /service/:service': (call) => {
    updateService(call.ctx, call.service(), call.input);
    return singleView(call.service());
  },

  'DELETE /service/:service': (call) => {
    deleteService(call.ctx, serviceEvenIfDeleted(call));
    return OK;
  },

  'GET /service/:service/details': (call) => {
    const service = serviceEvenIfDeleted(call);
    const expand = (number: number): object =>
      expandedVersionView(service, getVersion(service, number), call.ctx.variants);
    return {
      ...serviceView(service),
      version: expand(positiveParam(call.url, 'version', headlineVersion(service))),
      active_version: service.active === null ? null : expand(service.active),
    };
  },
};

/** With nothing active this is the highest number, so it never proves that a service is on. */
function headlineVersion(service: Service): number {
  return service.active ?? service.versions.length;
}

function singleView(service: Service): object {
  return { ...serviceView(service), paused: service.paused, publish_key: '' };
}

function reachableServices({ ctx, token }: Call): Service[] {
  return liveServices(ctx.data).filter(({ id }) => canReach(token, id));
}

function serviceEvenIfDeleted({ ctx, param }: Call): Service {
  return found(ctx.data.services.get(param('service')), 'service', param('service'));
}

import type { Domain } from '../../model.ts';
import { createDomain, getDomain, updateDomain } from '../../rules/domains.ts';
import { cursorPage } from '../paging.ts';
import type { Routes } from '../router.ts';
import { dates } from '../views.ts';

const DOMAINS = '/domain-management/v1/domains';

export const domainRoutes: Routes = {
  [`GET ${DOMAINS}`]: ({ ctx, url }) => {
    const { fqdn = '', service_id } = Object.fromEntries(url.searchParams);
    const matches = [...ctx.data.domains.values()].filter(
      (domain) => domain.fqdn.includes(fqdn) && (!service_id || domain.serviceId === service_id),
    );
    return cursorPage(matches, url, 20, domainView);
  },

  [`POST ${DOMAINS}`]: ({ ctx, input }) => Response.json(domainView(createDomain(ctx, input)), { status: 201 }),

  [`GET ${DOMAINS}/:id`]: ({ ctx, param }) => domainView(getDomain(ctx.data, param('id'))),

  [`PATCH ${DOMAINS}/:id`]: ({ ctx, param, input }) => {
    const domain = getDomain(ctx.data, param('id'));
    updateDomain(ctx, domain, input);
    return domainView(domain);
  },

  [`DELETE ${DOMAINS}/:id`]: ({ ctx, param }) => {
    ctx.data.domains.delete(getDomain(ctx.data, param('id')).id);
    return new Response(null, { status: 204 });
  },
};

function domainView(domain: Domain): object {
  const { id, fqdn, serviceId, description } = domain;
  return { ...dates(domain), id, fqdn, service_id: serviceId, description, activated: false, verified: false };
}

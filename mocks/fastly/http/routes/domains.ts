import { badRequest } from '../../errors.ts';
import type { Domain } from '../../model.ts';
import { createDomain, getDomain, updateDomain } from '../../rules/domains.ts';
import { positiveParam } from '../paging.ts';
import type { Routes } from '../router.ts';
import { dates } from '../views.ts';

const DOMAINS = '/domain-management/v1/domains';

export const domainRoutes: Routes = {
  [`GET ${DOMAINS}`]: ({ ctx, url }) => {
    const { fqdn = '', service_id, cursor } = Object.fromEntries(url.searchParams);
    const matches = [...ctx.data.domains.values()].filter(
      (domain) => domain.fqdn.includes(fqdn) && (!service_id || domain.serviceId === service_id),
    );
    const limit = Math.min(positiveParam(url, 'limit', 20), 100);
    const start = cursor ? matches.findIndex(({ id }) => id === cursor) : 0;
    if (start < 0) throw badRequest("Invalid value for 'cursor'");
    return {
      data: matches.slice(start, start + limit).map(domainView),
      meta: { total: matches.length, limit, next_cursor: matches[start + limit]?.id },
    };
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

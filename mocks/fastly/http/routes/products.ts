import { canReach } from '../../identity.ts';
import { configurationOf, enableProduct, PRODUCT_FIELDS, type Product, productNamed } from '../../rules/products.ts';
import { liveServices } from '../../rules/services.ts';
import { toWire, type Values } from '../../schema/fields.ts';
import type { Call } from '../call.ts';
import type { Routes } from '../router.ts';

const SERVICES = '/enabled-products/v1/:product/services';

export const productRoutes: Routes = {
  [`GET ${SERVICES}`]: (call) => {
    const product = productOf(call);
    const services = liveServices(call.ctx.data).filter((s) => s.products.has(product) && canReach(call.token, s.id));
    return { ...envelope(call), services: services.map(({ id }) => id) };
  },

  [`GET ${SERVICES}/:service`]: (call) => {
    configuration(call);
    return envelope(call);
  },

  [`PUT ${SERVICES}/:service`]: (call) => {
    enableProduct(call.service(), productOf(call), call.input);
    return envelope(call);
  },

  [`DELETE ${SERVICES}/:service`]: (call) => {
    call.service().products.delete(productOf(call));
    return new Response(null, { status: 204 });
  },

  [`GET ${SERVICES}/:service/configuration`]: (call) => ({ ...envelope(call), configuration: configuration(call) }),

  // Refused while the product is off, and answered with only the fields that were sent.
  [`PATCH ${SERVICES}/:service/configuration`]: (call) => {
    configuration(call);
    enableProduct(call.service(), productOf(call), call.input);
    const sent = Object.entries(configuration(call)).filter(([key]) => key in call.input);
    return { ...envelope(call), configuration: Object.fromEntries(sent) };
  },
};

function productOf({ param }: Call): Product {
  return productNamed(param('product'));
}

function configuration(call: Call): Values {
  const product = productOf(call);
  return toWire(PRODUCT_FIELDS[product], configurationOf(call.service(), product));
}

function envelope({ param, url }: Call): object {
  return {
    product: { id: param('product'), object: 'product' },
    ...(param('service') && { service: { id: param('service'), object: 'service' } }),
    _links: { self: url.pathname },
  };
}

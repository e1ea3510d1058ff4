import { FastlyError, nothingHere } from '../errors.ts';
import type { Service } from '../model.ts';
import { applyInput, type Input, type InputOf, int, quoted, required, text, type Values } from '../schema/fields.ts';

/** Each product with the fields of its configuration. */
export const PRODUCT_FIELDS = {
  api_discovery: {},
  bot_management: { contentguard: text('off') },
  brotli_compression: {},
  ddos_protection: { mode: text('log') },
  domain_inspector: {},
  fanout: {},
  image_optimizer: {},
  log_explorer_insights: {},
  ngwaf: { workspace_id: required(text()), traffic_ramp: quoted(int(100)) },
  origin_inspector: {},
  websockets: {},
};

export type Product = keyof typeof PRODUCT_FIELDS;
export type ProductConfiguration<P extends Product> = InputOf<(typeof PRODUCT_FIELDS)[P]>;

export function productNamed(name: string): Product {
  if (!Object.hasOwn(PRODUCT_FIELDS, name)) throw nothingHere();
  return name as Product;
}

export function configurationOf(service: Service, product: Product): Values {
  const configuration = service.products.get(product);
  if (configuration) return configuration;
  throw new FastlyError(400, { type: '', title: 'no product on service', status: 400, errors: null, detail: '' });
}

/** Switches a product on, or changes its configuration when it is on already. */
export function enableProduct(service: Service, product: Product, input: Input): void {
  service.products.set(product, applyInput(PRODUCT_FIELDS[product], input, service.products.get(product)));
}

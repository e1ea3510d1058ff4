import type { Place } from '../intent.ts';
import { acl } from './acl.ts';
import { domain, service, snippet } from './fields.ts';
import type { Holder } from './holder.ts';
import { dictionary, store } from './items.ts';
import { product } from './product.ts';

export const HOLDERS: Readonly<Record<Place['kind'], Holder>> = {
  service,
  product,
  dictionary,
  acl,
  snippet,
  store,
  domain,
};

import { expect, test } from 'vitest';
import { splitAddress } from './address.ts';

const PREFIX = 'urn:pulumi:prod::edge::acme:cdn:Site$fastly:index/serviceVcl:ServiceVcl::';

test.each([
  [PREFIX, 'shop'],
  [PREFIX, 'shop::eu'],
  ['', 'module.edge["a::b::c::d"].fastly_service_vcl.shop'],
  ['', 'urn:pulumi:cut::short'],
])('splits %s from %s', (prefix, name) => {
  expect(splitAddress(prefix + name)).toEqual({ prefix, name });
});

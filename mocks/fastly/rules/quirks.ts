import { badRequest, FastlyError } from '../errors.ts';
import type { Variant } from '../model.ts';
import type { Input, Values } from '../schema/fields.ts';
import { fieldsOf, type Kind } from '../schema/kinds.ts';

/** What Fastly refuses or rewrites beyond the types of an object's fields. */
export function applyQuirks(
  kind: Kind,
  values: Values,
  input: Input,
  isNew: boolean,
  variants: ReadonlySet<Variant>,
): Values {
  const emptiesPlacement = !isNew && input.placement === '';
  if (emptiesPlacement && !variants.has('empty placement is stored')) throw badRequest("Invalid value for 'placement'");
  if (kind === 'acl' || kind === 'dictionary') assertIdentifier(String(values.name));
  if (values.iam_role && (values.access_key || values.secret_key)) {
    throw new FastlyError(400, { msg: "'iam_role' can't be used when 'access_key' or 'secret_key' are provided" });
  }
  return {
    ...values,
    ...(emptiesPlacement && { placement: '' }),
    ...(values.format === '' &&
      variants.has('empty format is filled in') && { format: fieldsOf(kind).format?.fallback ?? null }),
    ...('gzip_level' in values && compression(input, isNew)),
    ...('ipv4' in values && splitAddress(values)),
    ...(Array.isArray(values.headers) && { headers: tidyHeaders(values.headers) }),
    // A dynamic snippet's content lives outside the version.
    ...(values.dynamic === true && { content: null }),
  };
}

function assertIdentifier(name: string): void {
  if (/^[a-z][\w\s]*$/i.test(name)) return;
  throw badRequest('Name must start with alphabetical and contain only alphanumeric, underscore, and whitespace');
}

/** A codec and a gzip level exclude each other: sending both is refused, and updating one clears the other. */
function compression(input: Input, isNew: boolean): Values {
  const hasLevel = Number(input.gzip_level) > 0;
  if (input.compression_codec && hasLevel) {
    throw new FastlyError(400, { msg: "'compression_codec' and 'gzip_level' cannot be set simultaneously" });
  }
  if (isNew) return {};
  if (input.compression_codec) return { gzip_level: null };
  return hasLevel ? { compression_codec: null } : {};
}

function splitAddress(values: Values): Values {
  const address = values.address ?? null;
  const isIpv4 = /^[\d.]+$/.test(String(address));
  const isIpv6 = String(address).includes(':');
  return {
    hostname: isIpv4 || isIpv6 ? null : address,
    ipv4: isIpv4 ? address : null,
    ...('ipv6' in values && { ipv6: isIpv6 ? address : null }),
  };
}

function tidyHeaders(headers: readonly string[]): string[] {
  return headers.map((header) => header.replace(/:\s*/, ': ')).sort();
}

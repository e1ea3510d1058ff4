// Resources as a Pulumi stack holds them, under the names in the provider's own schema.
import { secret, stackExport } from '../../../mocks/formats/pulumi.ts';
import { corpusJson } from '../../support/files.ts';

export function asStack(provider, resources) {
  const schemas = corpusJson(`vendor/${provider}/provider-attributes.json`).resources;
  return stackExport(
    resources.map(({ type, name, instances: [{ attributes }] }) => {
      const { pulumiToken, attributes: schema } = schemas[type];
      const outputs = properties(schema, attributes);
      const urn = `urn:pulumi:prod::edge::${pulumiToken}::${name}`;
      return { urn, custom: true, type: pulumiToken, id: attributes.id, inputs: {}, outputs };
    }),
  );
}

function properties(schema, attributes) {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => {
      const { pulumi = name, single, sensitive, attributes: inner } = schema[name] ?? {};
      const convert = (one) => (inner && one ? properties(inner, one) : one);
      const converted = Array.isArray(value) ? value.map(convert) : convert(value);
      const property = single && Array.isArray(converted) ? (converted[0] ?? null) : converted;
      return [pulumi, sensitive && property ? secret({ plaintext: JSON.stringify(property) }) : property];
    }),
  );
}

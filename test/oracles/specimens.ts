// Makes an instance with every attribute set, from a provider's list of its attributes.

const PROFILE = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Cdn/profiles/p';

const ARM_IDS = {
  profile: PROFILE,
  endpoint: `${PROFILE}/afdEndpoints/e`,
  route: `${PROFILE}/afdEndpoints/e/routes/r`,
  origin_group: `${PROFILE}/originGroups/g`,
  origin: `${PROFILE}/originGroups/g/origins/o`,
  custom_domain: `${PROFILE}/customDomains/d`,
  custom_domain_association: `${PROFILE}/associations/d`,
  rule_set: `${PROFILE}/ruleSets/s`,
  batch_rule_set: `${PROFILE}/ruleSets/s`,
  rule: `${PROFILE}/ruleSets/s/rules/r`,
  secret: `${PROFILE}/secrets/s`,
  security_policy: `${PROFILE}/securityPolicies/s`,
  firewall_policy:
    '/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/frontDoorWebApplicationFirewallPolicies/w',
};

/** Two values for each attribute that not any text will do for, or that decides whether its neighbours count. */
const TEXTS = [
  [/^network$/, 'PRODUCTION', 'STAGING'],
  [/^rules$/, '{"rules":{"name":"a"}}', '{"rules":{"name":"a","criteriaMustSatisfy":"any"}}'],
  [/^(match_target|rate_policy|custom_rule)$|condition_exception$/, '{"name":"a"}', '{"name":"b"}'],
  [/^use_cases$/, '[{"useCase":"a"}]', '[{"useCase":"b"}]'],
  [/certificate_type$/, 'CustomerCertificate', 'ManagedCertificate'],
  [/cipher_suite\.type$/, 'Customized', 'TLS12_2023'],
];

/** The path of each attribute that holds no others. */
export function attributePaths({ attributes }) {
  return Object.entries(attributes).flatMap(([name, attribute]) =>
    attribute.attributes ? attributePaths(attribute).map((inner) => [name, ...inner]) : [[name]],
  );
}

/** The attribute at `changed` has another value than it has in every other specimen. */
export function specimenOf(type, schema, tool, changed = []) {
  const isPulumi = tool === 'pulumi';
  const objectOf = ({ attributes }, at) =>
    Object.fromEntries(
      Object.entries(attributes).map(([name, one]) => [isPulumi ? one.pulumi : name, valueAt(one, [...at, name])]),
    );
  const valueAt = (attribute, path) => {
    const { type: kind, of = 'string', single } = attribute;
    const dotted = path.join('.');
    const plain = (its) => plainValue(its, dotted, Number(dotted === changed.join('.')));
    if (['string', 'number', 'bool'].includes(kind)) return plain(kind);
    const element = attribute.attributes ? objectOf(attribute, path) : plain(of);
    if (kind === 'map') return { key: element };
    return kind === 'object' || (isPulumi && single) ? element : [element];
  };
  const id = ARM_IDS[type.replace('azurerm_cdn_frontdoor_', '')] ?? '1';
  const attributes = { ...objectOf(schema, []), id };
  return isPulumi
    ? { type: schema.pulumiToken, attributes, pulumi: { inputs: {}, ignoreChanges: [] } }
    : { type, attributes };
}

function plainValue(type, dotted, which) {
  if (type === 'bool') return which === 0;
  if (type === 'number') return which + 1;
  const [, ...texts] = TEXTS.find(([pattern]) => pattern.test(dotted)) ?? [undefined, '1', '2'];
  return texts[which];
}

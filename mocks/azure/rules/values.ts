import { badRequest } from '../errors.ts';
import { type Kind, sameId } from '../ids.ts';
import { at, listAt, textAt } from '../json.ts';
import type { Resource } from '../model.ts';
import type { Store } from '../store.ts';
import { rulesIn } from './references.ts';

const PREMIUM = 'Premium_AzureFrontDoor';
const SWITCHES = ['enabledState', 'linkToDefaultDomain', 'httpsRedirect', 'sessionAffinityState'];
const REQUIRED: Partial<Record<Kind, readonly string[]>> = {
  profile: ['sku.name'],
  originGroup: ['properties.loadBalancingSettings'],
  origin: ['properties.hostName'],
  customDomain: ['properties.hostName'],
  securityPolicy: ['properties.parameters.type'],
  secret: ['properties.parameters.type'],
};

/** The closed enumerations. */
const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  'tlsSettings.minimumTlsVersion': ['TLS10', 'TLS12', 'TLS13'],
  'healthProbeSettings.probeProtocol': ['NotSet', 'Http', 'Https'],
  'healthProbeSettings.probeRequestType': ['NotSet', 'GET', 'HEAD'],
};

function demand(condition: unknown, message: string): void {
  if (!condition) throw badRequest(message);
}

function checkRange(properties: unknown, name: string, highest: number): void {
  const value = at(properties, name);
  const fits = typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= highest;
  demand(fits, `Property '${name}' must be between 1 and ${highest}.`);
}

function checkRule(rule: unknown): void {
  const [actions, conditions] = [listAt(rule, 'actions'), listAt(rule, 'conditions')];
  demand(actions.length >= 1 && actions.length <= 5, 'A rule must have between 1 and 5 actions.');
  demand(conditions.length <= 10, 'A rule can have at most 10 conditions.');
  for (const part of [...actions, ...conditions]) {
    demand(textAt(part, 'parameters.typeName'), `Property 'typeName' is required on '${textAt(part, 'name')}'.`);
  }
}

type Check = (resource: Resource, store: Store) => void;

const CHECKS: Partial<Record<Kind, Check>> = {
  profile({ id, body }, store): void {
    const wasPremium = at(store.find(id), 'body.sku.name') === PREMIUM;
    demand(!wasPremium || at(body, 'sku.name') === PREMIUM, 'A Premium profile cannot be downgraded.');
  },
  route({ body: { properties } }): void {
    const protocols = listAt(properties, 'supportedProtocols');
    demand(
      protocols.length > 0 && listAt(properties, 'patternsToMatch').length > 0,
      'A route needs a protocol and a pattern.',
    );
    const hasBoth = protocols.includes('Http') && protocols.includes('Https');
    demand(properties.httpsRedirect !== 'Enabled' || hasBoth, 'HTTPS redirect needs both Http and Https.');
  },
  origin({ rootId, body: { properties } }, store): void {
    checkRange(properties, 'priority', 5);
    checkRange(properties, 'weight', 1000);
    if (!properties.sharedPrivateLinkResource) return;
    demand(at(store.find(rootId), 'body.sku.name') === PREMIUM, 'Private Link needs a Premium profile.');
    demand(properties.enforceCertificateNameCheck, 'Private Link needs the certificate name check.');
  },
  ruleSet({ id, body }, store): void {
    const old = store.find(id)?.body;
    const isKept = !old || Boolean(old.properties.batchMode) === Boolean(body.properties.batchMode);
    demand(isKept, "Property 'batchMode' cannot be changed.");
  },
  customDomain({ id, rootId, body }, store): void {
    const host = textAt(body, 'properties.hostName');
    for (const other of store.under(rootId, 'customDomain')) {
      const isSameHost = sameId(host, textAt(other.body, 'properties.hostName'));
      if (sameId(other.id, id)) demand(isSameHost, "Property 'hostName' cannot be changed.");
      else demand(!isSameHost, `The host name ${host} is already used by '${other.name}'.`);
    }
  },
  securityPolicy({ body }): void {
    const associations = listAt(body, 'properties.parameters.associations');
    demand(associations.length > 0, 'A security policy needs at least one domain.');
    for (const association of associations) {
      demand(listAt(association, 'domains').length > 0, 'A security policy needs at least one domain.');
      demand(listAt(association, 'patternsToMatch').join() === '/*', "A security policy's pattern must be '/*'.");
    }
  },
  wafPolicy({ body }): void {
    const invalid = (reason: string): string =>
      `WebApplicationFirewallPolicy validation failed. More information "${reason}".`;
    const isManaged = listAt(body, 'properties.managedRules.managedRuleSets').length > 0;
    demand(!isManaged || at(body, 'sku.name') === PREMIUM, invalid('Managed rules need the Premium SKU'));
    for (const condition of listAt(body, 'properties.customRules.rules').flatMap((rule) =>
      listAt(rule, 'matchConditions'),
    )) {
      const isComplete = at(condition, 'matchVariable') !== 'RequestHeader' || at(condition, 'selector');
      demand(isComplete, invalid('Selector must be set when using RequestHeader match variable'));
    }
  },
};

/** Refuses a resource that is wrong in itself. */
export function checkValues(store: Store, resource: Resource): void {
  const { kind, body } = resource;
  for (const path of REQUIRED[kind] ?? []) demand(at(body, path), `Property '${path}' is required.`);
  for (const name of SWITCHES) {
    const value = body.properties[name] ?? 'Enabled';
    demand(value === 'Enabled' || value === 'Disabled', `Property '${name}' must be Enabled or Disabled.`);
  }
  for (const [path, allowed] of Object.entries(ALLOWED)) {
    const value = textAt(body.properties, path);
    demand(!value || allowed.includes(value), `Property '${path}' must be one of ${allowed.join(', ')}.`);
  }
  for (const rule of rulesIn(resource)) checkRule(rule);
  CHECKS[kind]?.(resource, store);
}

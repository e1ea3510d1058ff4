import { createManualClock } from '../../mocks/clock.ts';
import { edited, planDocument } from '../../mocks/shared/plan-document.ts';
import { managedResource } from '../../mocks/shared/state-document.ts';
import { reviewFile } from '../../src/engine/review/review-file.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { environmentOf } from '../providers/akamai/world.ts';
import { ARM } from '../providers/azure/world.ts';

export const bytesOf = (document) =>
  new TextEncoder().encode(typeof document === 'string' ? document : JSON.stringify(document));

export const briefly = ({ hazards }) => hazards.map(({ severity, rule }) => `${severity} ${rule}`);

/** As `driftline review` does it. By default there are no credentials and no states. */
export function review(document, options = {}) {
  const transport = { clock: createManualClock(), fetch: () => Promise.reject(new Error('No CDN may be asked')) };
  return reviewFile(bytesOf(document), 'plan.json', {
    sources: [],
    providers: PROVIDERS,
    environment: {},
    transport,
    ...options,
  });
}

export async function hazardsOf(before, after, options) {
  return briefly(await review(planDocument(before, after, options)));
}

/** Changes every resource of a type, or the one with an id. `edit` may also be the new attributes themselves. */
export function changed(resources, typeOrId, edit) {
  const matches = ({ type }, { id }) => type === typeOrId || String(id).toLowerCase() === typeOrId.toLowerCase();
  return edited(resources, matches, typeof edit === 'function' ? edit : () => edit);
}

export function without(resources, ...ids) {
  const gone = ids.map((id) => id.toLowerCase());
  return resources.filter(({ instances }) => !gone.includes(String(instances[0].attributes.id).toLowerCase()));
}

export const addressOf = ({ type, name }) => `${type}.${name}`;

export const resource = (type, attributes, name = 'it') =>
  managedResource({ provider: 'any/any', type }, attributes, { name });

/** The options with which a review reads the simulated CDN of a world. */
export function connectedTo({ fastly, akamai, azure, clock }) {
  const environment = azure
    ? { DRIFTLINE_AZURE_TOKEN: azure.token, DRIFTLINE_AZURE_URL: ARM }
    : akamai
      ? environmentOf(akamai.credentials)
      : { FASTLY_API_KEY: fastly.token, FASTLY_API_URL: 'https://fastly.invalid' };
  return { environment, transport: { fetch: (azure ?? akamai ?? fastly).fetch, clock, timeoutMs: 200 } };
}

export const blockersOf = ({ skipped }) => skipped.filter(({ blocking }) => blocking).map(({ check }) => check);

/** A preview in which each of these resources is made, or has the step that it names. */
export function previewOf(...resources) {
  const steps = resources.map(({ op = 'create', type, name = 'it', id, old, inputs, ...more }) => {
    const identity = { urn: `urn:pulumi:prod::edge::${type}::${name}`, type, custom: true };
    const oldState = old && { ...identity, id, inputs: old, outputs: { ...old, id } };
    return { op, urn: identity.urn, oldState, newState: inputs && { ...identity, inputs, ...more } };
  });
  return { steps, changeSummary: { same: 0 } };
}

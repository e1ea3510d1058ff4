import { createManualClock } from '../../mocks/clock.ts';
import { edited, planDocument } from '../../mocks/shared/plan-document.ts';
import { reviewFile } from '../../src/engine/review/look.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';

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

// A product is switched by a change to its whole value, and configured by changes to single settings.
import type { Change } from '../../../../../core/repair/change.ts';
import { own } from '../../../../../core/value/json.ts';
import { group, isGroup, type Value, valueAt } from '../../../../../core/value/value.ts';
import type { Segments } from '../../../../../http/allow-list.ts';
import { PRODUCT_FIELDS, SERVICE_TABLES } from '../../../fields/service.ts';
import type { Place } from '../intent.ts';
import { fieldsIn, type Holder } from './holder.ts';
import { fieldSummary } from './wording.ts';

export const PRODUCTS = 'product_enablement';

/** What the call that switches a product on is known to take. Other settings need a call of their own. */
const SET_WITH_SWITCH = new Set(['enabled', 'workspace_id', 'mode']);

export function isSwitch({ path }: Change): boolean {
  return path[0] === PRODUCTS && path.length === 2;
}

export function isOn(value: Value | undefined): boolean {
  return value === true || valueAt(value, 'enabled') === true;
}

export function hasSettings(product: string): boolean {
  return own(PRODUCT_FIELDS, product)?.type === 'block';
}

/** A setting that follows its switch replaces Fastly's default, which is not known beforehand. */
export function replacesDefault({ path, from }: Change): boolean {
  return path[0] === PRODUCTS && from === undefined;
}

function pathOf({ service, id }: Place): Segments {
  return ['enabled-products', 'v1', id, 'services', service];
}

export const product: Holder = {
  table: SERVICE_TABLES.vcl,
  read: async (client, { service, id }) => {
    const enabled = await client.isProductOn(service, id);
    const settings = enabled && hasSettings(id) ? await client.productConfiguration(service, id) : {};
    return { [PRODUCTS]: { [id]: hasSettings(id) ? { ...settings, enabled } : enabled } };
  },
  batches: (changes) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return [changes];
    if (!isGroup(toggle.to)) return [[toggle]];
    const settings = Object.entries(toggle.to.entries);
    const later = settings
      .filter(([name]) => !SET_WITH_SWITCH.has(name))
      .map(([name, to]) => ({ resource: toggle.resource, path: [...toggle.path, name], to }));
    const first = { ...toggle, to: group(settings.filter(([name]) => SET_WITH_SWITCH.has(name))) };
    return later.length > 0 ? [[first], later] : [[first]];
  },
  summary: (edit) => {
    const toggle = edit.changes.find(isSwitch);
    return toggle ? `Switch ${edit.place.label} ${isOn(toggle.to) ? 'on' : 'off'}` : fieldSummary(edit);
  },
  readPath: pathOf,
  call: ({ place, changes }) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return { method: 'PATCH', path: [...pathOf(place), 'configuration'] };
    return { method: isOn(toggle.to) ? 'PUT' : 'DELETE', path: pathOf(place) };
  },
  payload: (changes) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return { json: fieldsIn(changes) };
    if (!isOn(toggle.to)) return {};
    const { enabled: _, ...settings } = isGroup(toggle.to) ? toggle.to.entries : {};
    return { json: fieldsIn(Object.entries(settings).map(([name, to]) => ({ path: [name], to }))) };
  },
};

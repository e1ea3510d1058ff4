// A product is switched by a change to its whole value, and configured by changes to single settings.

import type { Change } from '../../../../../core/repair/change.ts';
import { quoted } from '../../../../../core/text/words.ts';
import { own } from '../../../../../core/value/json.ts';
import { group, isGroup, keysAt, type Value, valueAt } from '../../../../../core/value/value.ts';
import type { Segments } from '../../../../../http/allow-list.ts';
import { fieldsIn, type Place, type Target } from '../../../../kit/write/versionless/target.ts';
import type { FastlyClient } from '../../../api/client.ts';
import { PRODUCT_FIELDS, SERVICE_TABLES } from '../../../fields/service.ts';

export const PRODUCTS = 'product_enablement';

/** What the call that switches a product on is known to take. Other settings need a call of their own. */
const SET_WITH_SWITCH = new Set(['enabled', 'workspace_id', 'mode']);

export function isSwitch({ path }: Change): boolean {
  return path[0] === PRODUCTS && path.length === 2;
}

export function isOn(value: Value | undefined): boolean {
  return value === true || valueAt(value, 'enabled') === true;
}

function hasSettings(product: string): boolean {
  return own(PRODUCT_FIELDS, product)?.type === 'block';
}

/** A setting that follows its switch replaces Fastly's default, which is not known beforehand. */
function replacesDefault({ path, from }: Change): boolean {
  return path[0] === PRODUCTS && from === undefined;
}

function pathOf({ service, id }: Place): Segments {
  return ['enabled-products', 'v1', id, 'services', service];
}

export const product: Target<FastlyClient> = {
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
    return toggle && `Switch ${edit.place.label} ${isOn(toggle.to) ? 'on' : 'off'}`;
  },
  path: pathOf,
  call: ({ place, changes }) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return { method: 'PATCH', path: [...pathOf(place), 'configuration'] };
    return { method: isOn(toggle.to) ? 'PUT' : 'DELETE' };
  },
  payload: (changes) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return { json: fieldsIn(changes) };
    if (!isOn(toggle.to)) return {};
    const { enabled: _, ...settings } = isGroup(toggle.to) ? toggle.to.entries : {};
    return { json: fieldsIn(Object.entries(settings).map(([name, to]) => ({ path: [name], to }))) };
  },
  replacesDefault,
  // Switching a product off takes its settings along, so they are one change again.
  toReverse: (changes) => {
    const toggle = changes.find(isSwitch);
    if (!toggle || !isGroup(toggle.to)) return changes.filter((change) => !replacesDefault(change));
    const settings = changes.flatMap(({ path, to }) => (path[2] && to !== undefined ? [[path[2], to] as const] : []));
    return [{ ...toggle, to: group([...Object.entries(toggle.to.entries), ...settings]) }];
  },
  whyRefused: ({ status }, { place, changes }) =>
    status === 400 && changes.some((change) => isSwitch(change) && !isOn(change.to))
      ? `Fastly refused to switch ${place.label} off (HTTP 400). On some accounts only Fastly's support can do that.`
      : undefined,
  consequences: (change) => {
    if (!isSwitch(change)) return {};
    const { path, from, to } = change;
    const name = path[1] ?? '';
    const losesSettings = isOn(from) && hasSettings(name) && keysAt(from).length === 1;
    return {
      isRemoval: !isOn(to),
      warning: isOn(to) ? `Fastly may charge for ${quoted(name)} once it is on.` : undefined,
      irreversible: losesSettings
        ? `Driftline has no copy of the settings of ${quoted(name)}, so only Fastly's console can switch it on again.`
        : undefined,
    };
  },
};

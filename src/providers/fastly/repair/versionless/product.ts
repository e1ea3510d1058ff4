// A product is switched by a change to its whole value, and configured by changes to single settings.

import type { Change } from '../../../../core/repair/change.ts';
import { quoted } from '../../../../core/text/words.ts';
import { isUnder } from '../../../../core/value/glob.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { group, isGroup, keysAt, type Value, valueAt } from '../../../../core/value/value.ts';
import { newValuesIn, type Target } from '../../../kit/write/versionless/target.ts';
import { FastlyClient, productPath } from '../../api/client.ts';
import { hasSettings, PRODUCTS, SERVICE_TABLES } from '../../fields/service.ts';

/** What the call that switches a product on is known to take. Other settings need a call of their own. */
const SET_WITH_SWITCH = new Set(['enabled', 'workspace_id', 'mode']);

function isSwitch({ path }: Change): boolean {
  return path[0] === PRODUCTS && path.length === 2;
}

function isOn(value: Value | undefined): boolean {
  return value === true || valueAt(value, 'enabled') === true;
}

/** A setting that follows its switch replaces Fastly's default, which is not known beforehand. */
function replacesDefault({ path, from }: Change): boolean {
  return path[0] === PRODUCTS && from === undefined;
}

export const product: Target = {
  table: SERVICE_TABLES.vcl,
  read: async (http, { service, id }) => {
    const client = new FastlyClient(http);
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
  path: ({ id, service }) => productPath(id, service),
  call: ({ place, changes }) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return { method: 'PATCH', path: productPath(place.id, place.service, 'configuration') };
    return { method: isOn(toggle.to) ? 'PUT' : 'DELETE' };
  },
  payload: (changes) => {
    const toggle = changes.find(isSwitch);
    if (!toggle) return { json: newValuesIn(changes) };
    if (!isOn(toggle.to)) return {};
    const { enabled: _, ...settings } = isGroup(toggle.to) ? toggle.to.entries : {};
    return { json: newValuesIn(Object.entries(settings).map(([name, to]) => ({ path: [name], to }))) };
  },
  whyBlocked,
  widened,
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

function whyBlocked(change: Change, { fields }: Resource): string | undefined {
  const { path, to } = change;
  const product = path[1];
  if (product === undefined || to === undefined) return 'State does not say what it should be. Run an apply.';
  if (!isSwitch(change)) return undefined;
  if (typeof (valueAt(to, 'enabled') ?? to) !== 'boolean')
    return "Whether it should be on is masked as a secret. Switch it in Fastly's console, or run an apply.";
  if (product === 'image_optimizer' && !isOn(to))
    return "On some accounts only Fastly's support can switch Image Optimizer on again. Switch it off in Fastly's console, or record it in the code.";
  const lacksSettings =
    isGroup(to) && (!isOn(valueAt(fields, ...path)) || (product === 'ngwaf' && !keysAt(to).includes('workspace_id')));
  return isOn(to) && lacksSettings
    ? "State does not have the settings to switch it on with. Run an apply, or switch it on in Fastly's console."
    : undefined;
}

/** A product is switched on together with the settings that state has for it. */
function widened(change: Change, { fields, ignores }: Resource): Change {
  const { resource, path, from, to } = change;
  if (path[2] !== 'enabled' || to === undefined || from === undefined) return change;
  const whole = path.slice(0, 2);
  const declared = valueAt(fields, ...whole);
  const settings = Object.entries(to === true && isGroup(declared) ? declared.entries : {}).filter(
    ([name, value]) => value !== '' && !ignores.some((ignore) => isUnder([...whole, name], ignore.path)),
  );
  return { resource, path: whole, from: group([['enabled', from]]), to: group([...settings, ['enabled', to]]) };
}

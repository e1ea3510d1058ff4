// Which instances of a state are Front Door's, whichever of azurerm, azapi and Pulumi's two providers wrote them.

import { block, type FieldTable, set, text } from '../../../core/value/fields.ts';
import { type JsonObject, own } from '../../../core/value/json.ts';
import { EACH } from '../../../core/value/not-live.ts';
import { type Instance, Sealed, UntilApply } from '../../../core/value/resource.ts';
import { isUnset, type RawAttribute } from '../../../core/value/unknown-attributes.ts';
import type { Recognised } from '../../provider.ts';
import { isBeyondOurs } from '../api/versions.ts';
import { type Layout, layoutOf, SHAPES } from '../fields/layouts.ts';
import { dig, isOpen, listOf } from '../fields/places.ts';
import { attributesOf, type Extent, flatten, tidied } from '../fields/read.ts';
import { leavesOf, NEWER, UNREAD, unmodelledIn, unreadProperties } from '../fields/unread.ts';
import { BUILD_ORDER, type Kind, parseId, shortName } from '../ids.ts';
import { attributeMarks } from './body-marks.ts';
import { NATIVE, withArmNames } from './native-names.ts';
import { azapiPlace, azurermPlace, kindOfArmType, nativePlace } from './planned.ts';

export const AZURERM = 'azurerm_cdn_frontdoor_';

/** Says which routes should list a domain. ARM has no such object. */
export const ASSOCIATION = 'association';
/** Sets some fields of an object that something else may own. */
export const OVERLAY = 'overlay';

export const ASSOCIATION_FIELDS: FieldTable = {
  cdn_frontdoor_custom_domain_id: text({ canonical: shortName }),
  cdn_frontdoor_route_ids: set({ canonical: (id) => id.toLowerCase() }),
};

/** The id is kept for its spelling, in which a deleted object is made again. */
const RECORD: FieldTable = {
  id: text({ uncompared: true }),
  [UNREAD]: set({ uncompared: true }),
  [NEWER]: set({ uncompared: true }),
  // Where a plan will make an object that has no id yet.
  planned_name: text({ uncompared: true }),
  planned_parent: text({ uncompared: true }),
  planned_group: text({ uncompared: true }),
};

/** The instances of azapi and azure-native. */
export function recognise({ type, attributes, marks }: Instance): Recognised | undefined {
  if (type.startsWith(NATIVE)) return fromNative(type.slice(NATIVE.length), attributes);
  if (type !== 'azapi_resource' && type !== 'azapi_update_resource') return undefined;
  const found = fromAzapi(type, attributes);
  const inBody = marks.filter(([name]) => name === 'body').map((mark) => mark.slice(1));
  const body = inBody.length > 0 && bodyIn(attributes.body);
  if (!found || !body) return found;
  const read = (other: JsonObject): JsonObject | undefined =>
    fromAzapi(type, { ...attributes, body: other })?.attributes;
  return { ...found, marks: [...marks, ...attributeMarks(found, body, inBody, read)] };
}

export function fromDisabledLink({ id, cdn_frontdoor_route_id: route }: JsonObject): Recognised {
  const foreseen = typeof route === 'string' ? `${route}/disableLinkToDefaultDomain/planned` : '';
  return recognised(OVERLAY, 'route', (typeof id === 'string' && id) || foreseen, { link_to_default_domain: false });
}

export function fromAzurerm(kind: Kind, attributes: JsonObject): Recognised {
  const id = typeof attributes.id === 'string' ? attributes.id : '';
  const layout = layoutOf(kind, attributes);
  if (parseId(id)?.kind === kind) return recognised(kind, layout, id, attributes);
  return recognised(kind, layout, '', { ...attributes, ...azurermPlace(kind, attributes) });
}

/** What an instance stands for. One that a plan makes has no id yet, only a place. */
interface ArmTarget {
  kind: Kind;
  id: string;
  place?: JsonObject;
}

/** Its outputs are the ARM object. */
function fromNative(suffix: string, attributes: JsonObject): Recognised | undefined {
  const target = targetOf(
    attributes.id,
    BUILD_ORDER.find((kind) => kind === suffix),
    (kind) => nativePlace(kind, attributes),
  );
  const version = String(attributes.azure_api_version ?? '');
  return target && fromArm(target, withArmNames(target.kind, attributes), 'recorded', version);
}

function fromAzapi(type: string, attributes: JsonObject): Recognised | undefined {
  const isOverlay = type === 'azapi_update_resource';
  const known = [attributes.resource_id, attributes.id].find((id) => typeof id === 'string' && id !== '');
  const target = targetOf(known, kindOfArmType(attributes.type), () => azapiPlace(attributes));
  if (!target) return undefined;
  const key = target.id.toLowerCase();
  const overlayId = (fields: string): string => key && `${key}/overlays/${fields}`;
  const pending = dig(attributes.body, ['properties']);
  if (pending instanceof UntilApply) {
    const unknown = Object.fromEntries(Object.keys(SHAPES[target.kind].fields).map((name) => [name, pending]));
    const found = recognised(target.kind, target.kind, target.id, { ...unknown, ...target.place });
    return isOverlay ? { ...found, kind: OVERLAY, id: overlayId('body') } : found;
  }
  const body = bodyIn(attributes.body);
  if (!body) {
    const attributes = { body: new Sealed('It is not a JSON object.') };
    const identity = isOverlay ? { kind: OVERLAY, id: overlayId('body') } : { kind: target.kind, id: key };
    return { ...identity, table: { body: block({}) }, attributes };
  }
  const tags = isOpen(attributes.tags) && { tags: attributes.tags };
  const { properties: _, ...envelope } = body;
  const version = String(attributes.type).split('@')[1] ?? '';
  const read = fromArm(target, { ...envelope, ...flatten(body), ...tags }, 'partial', version);
  const inBody = (read?.leftOut ?? []).map(({ path, value }) => ({ path: ['body', ...path], value }));
  const found = read && { ...read, leftOut: [...inBody, ...besideBody(attributes)] };
  if (!found || !isOverlay) return found;
  // Several overlays may share an object. They are rivals only if they set the same fields.
  const fields = Object.entries(found.attributes).flatMap(([name, value]) =>
    name === 'id' || name === NEWER
      ? []
      : name === UNREAD
        ? listOf(value).filter((path) => !String(path).includes(EACH))
        : name,
  );
  return { ...found, kind: OVERLAY, id: overlayId(fields.join(',') || 'none') };
}

/** azapi's own attributes, of which no row reads any but these. */
function besideBody({ body: _body, tags: _tags, ...others }: JsonObject): RawAttribute[] {
  return Object.entries(others).flatMap(([name, value]) => (isUnset(unwrapped(value)) ? [] : { path: [name], value }));
}

function targetOf(given: unknown, kind: Kind | undefined, placeOf: (kind: Kind) => JsonObject): ArmTarget | undefined {
  if (typeof given !== 'string' || given === '') return kind && { kind, id: '', place: placeOf(kind) };
  const id = parseId(given);
  return id && { kind: id.kind, id: id.path };
}

function fromArm(
  { kind, id, place }: ArmTarget,
  flat: JsonObject,
  extent: Extent,
  version: string,
): Recognised | undefined {
  if (isClassic(flat)) return undefined;
  const layout = kind === 'rule-set' && flat.batchMode === true ? 'batch-rule-set' : kind;
  const { fields } = SHAPES[layout];
  // A body has only what someone wrote, while outputs have a zero for everything else.
  const leftOut = unreadProperties(fields, flat).filter(({ value }) => extent === 'partial' || !isUnset(value));
  const unread = leftOut.flatMap(leavesOf);
  const newer = isBeyondOurs(version, kind) ? unmodelledIn(fields, flat).map(({ property }) => property) : [];
  // A whole object leaves out what is unset, which says so only if its version has the property.
  const known = Object.entries(fields).filter(([, { since }]) => extent === 'recorded' && since && since <= version);
  const attributes = {
    ...Object.fromEntries(known.map(([name]) => [name, null])),
    ...attributesOf(fields, flat, extent),
    ...(newer.length > 0 && { [NEWER]: newer }),
    ...(unread.length > 0 && { [UNREAD]: unread }),
    ...place,
  };
  return { ...recognised(kind, layout, id, attributes), leftOut };
}

/** Classic CDN and classic Front Door share two of the resource types. */
export function isClassic(arm: JsonObject): boolean {
  const sku = dig(arm, ['sku', 'name']);
  return typeof sku === 'string' && !/^(Standard|Premium)_AzureFrontDoor$/i.test(sku);
}

function recognised(kind: string, layout: Layout, id: string, attributes: JsonObject): Recognised {
  const shape = SHAPES[layout];
  return {
    kind,
    id: id.toLowerCase().replace(/\/$/, ''),
    table: { ...RECORD, ...shape.fields },
    attributes: { ...tidied(shape, attributes), id },
  };
}

/** A raw state wraps a dynamic value together with its type. */
function unwrapped(raw: unknown): unknown {
  return isOpen(raw) && own(raw, 'type') !== undefined && 'value' in raw ? raw.value : raw;
}

/** JSON text in azapi 1, and a dynamic value in 2. */
function bodyIn(given: unknown): JsonObject | undefined {
  const raw = unwrapped(given);
  if (raw == null) return {};
  if (isOpen(raw)) return raw;
  try {
    const parsed: unknown = JSON.parse(String(raw));
    return isOpen(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

import { z } from 'zod';
import type { JsonObject } from '../../core/value/json.ts';
import type { StateDocument } from '../document.ts';
import { AnyObject, shaped } from '../shape.ts';
import { terraformAddress } from './address.ts';
import { expandFlatmap } from './flatmap.ts';
import { currentObjects, type TrackedObject } from './objects.ts';

const Key = z.union([z.string(), z.number()]);

/** An attribute's name, or an index wrapped with its type. An index into a set is the whole element. */
const MarkStep = z.object({ value: z.union([Key, z.object({ value: z.unknown() }).transform(({ value }) => value)]) });

const StateInstance = z.object({
  index_key: Key.nullish(),
  deposed: z.string().nullish(),
  status: z.string().nullish(),
  attributes: AnyObject.nullish(),
  /** In place of `attributes`, from the upgrade of a version 3 state until the next refresh. */
  attributes_flat: AnyObject.nullish(),
  sensitive_attributes: z.array(z.array(MarkStep)).nullish(),
});

const StateResource = z.object({
  module: z.string().optional(),
  mode: z.enum(['managed', 'data', 'ephemeral']),
  type: z.string(),
  name: z.string(),
  instances: z.array(StateInstance),
});

const State = z.object({
  serial: z.number().optional(),
  lineage: z.string().optional(),
  resources: z.array(StateResource),
});

/** Reads the state format of Terraform 0.12 and later, and of OpenTofu. */
export function readStateV4(json: JsonObject): StateDocument {
  const { serial, lineage, resources } = shaped(State, json, 'terraform-state-v4', 'terraform state pull');
  const objects = resources.filter(({ mode }) => mode === 'managed').flatMap(objectsOf);
  return { format: 'terraform-state-v4', serial, lineage, ...currentObjects(objects) };
}

function objectsOf({ instances, ...resource }: z.infer<typeof StateResource>): TrackedObject[] {
  return instances.map(({ index_key, attributes, attributes_flat, sensitive_attributes, status, deposed }) => ({
    address: terraformAddress({ ...resource, key: index_key }),
    type: resource.type,
    attributes: attributes ?? expandFlatmap(attributes_flat ?? {}),
    marks: (sensitive_attributes ?? []).flatMap((steps) => {
      const mark = z.array(Key).safeParse(steps.map(({ value }) => value)).data;
      return mark ? [mark] : [];
    }),
    isTainted: status === 'tainted',
    isDeposed: Boolean(deposed),
  }));
}

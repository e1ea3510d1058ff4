import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { isObject, type JsonObject } from '../core/json.ts';
import type { Instance } from '../core/resource.ts';
import { terraformAddress } from './address.ts';
import type { StateDocument } from './document.ts';

const Key = z.union([z.string(), z.number()]);

/** An attribute's name, or an index wrapped with its type. An index into a set is the whole element. */
const MarkStep = z.object({ value: z.union([Key, z.object({ value: z.unknown() }).transform(({ value }) => value)]) });

const StateInstance = z.object({
  index_key: Key.nullish(),
  deposed: z.string().optional(),
  attributes: z.custom<JsonObject>(isObject).optional(),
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
  const { data: state, error } = State.safeParse(json);
  if (!state) {
    const where = z.core.toDotPath(error.issues[0]?.path ?? []);
    throw new Failure(
      `The state is damaged: ${where} is missing or has the wrong type. Fetch it again with \`terraform state pull\`.`,
    );
  }
  const instances = state.resources.filter(({ mode }) => mode === 'managed').flatMap(instancesOf);
  return { format: 'terraform-state-v4', serial: state.serial, lineage: state.lineage, instances };
}

function instancesOf({ instances, ...resource }: z.infer<typeof StateResource>): Instance[] {
  return instances
    .filter(({ deposed }) => !deposed)
    .map(({ index_key, attributes = {}, sensitive_attributes }) => ({
      address: terraformAddress({ ...resource, key: index_key }),
      type: resource.type,
      attributes,
      marks: (sensitive_attributes ?? []).flatMap((steps) => {
        const mark = z.array(Key).safeParse(steps.map(({ value }) => value)).data;
        return mark ? [mark] : [];
      }),
    }));
}

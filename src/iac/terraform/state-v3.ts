import { z } from 'zod';
import type { JsonObject } from '../../core/value/json.ts';
import type { StateDocument } from '../document.ts';
import { AnyObject, listOf, shaped } from '../shape.ts';
import { terraformAddress } from './address.ts';
import { expandFlatmap } from './flatmap.ts';
import { currentObjects, type TrackedObject } from './objects.ts';

const StateObject = z.object({
  id: z.string().optional(),
  attributes: AnyObject.nullish(),
  tainted: z.boolean().optional(),
});

const StateResource = z.object({ type: z.string(), primary: StateObject.nullish(), deposed: listOf(z.unknown()) });

const Module = z.object({
  path: z.array(z.string()),
  // As pairs, so that a complaint gives a position and does not quote a name.
  resources: AnyObject.nullish()
    .transform((resources) => Object.entries(resources ?? {}))
    .pipe(z.array(z.tuple([z.string(), StateResource]))),
});

const State = z.object({ serial: z.number().optional(), lineage: z.string().optional(), modules: z.array(Module) });

/** Reads the state format of Terraform 0.7 to 0.11. */
export function readStateV3(json: JsonObject): StateDocument {
  const { serial, lineage, modules } = shaped(State, json, 'terraform-state-v3', 'terraform state pull');
  return { format: 'terraform-state-v3', serial, lineage, ...currentObjects(modules.flatMap(objectsOf)) };
}

function objectsOf({ path, resources }: z.infer<typeof Module>): TrackedObject[] {
  const module = path
    .slice(1)
    .map((name) => `module.${name}`)
    .join('.');
  return resources
    .filter(([key]) => !key.startsWith('data.'))
    .flatMap(([key, { type, primary, deposed }]) => {
      const [, name = '', index] = key.split('.');
      const address = terraformAddress({ module, type, name, key: index === undefined ? index : Number(index) });
      const old = deposed.map(() => ({ address, type, attributes: {}, marks: [], isDeposed: true }));
      if (!primary) return old;
      const attributes = { id: primary.id, ...expandFlatmap(primary.attributes ?? {}) };
      return [{ address, type, attributes, marks: [], isTainted: primary.tainted }, ...old];
    });
}

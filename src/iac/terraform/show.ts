// The output of `terraform show -json` for a state, which a plan also embeds.

import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { versionFound } from '../../core/file-form.ts';
import type { Mark } from '../../core/secrets/mask.ts';
import { isObject, type JsonObject } from '../../core/value/json.ts';
import type { StateDocument } from '../document.ts';
import { AnyObject, listOf, shaped } from '../shape.ts';
import { terraformAddress } from './address.ts';
import { currentObjects, type TrackedObject } from './objects.ts';

export const Identity = z.object({
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  index: z.union([z.string(), z.number()]).nullish(),
});

const ShownResource = Identity.extend({
  values: AnyObject.nullish(),
  sensitive_values: z.unknown().optional(),
  tainted: z.boolean().optional(),
  deposed_key: z.string().optional(),
  depends_on: listOf(z.string()),
});

interface Module {
  address?: string;
  resources: z.infer<typeof ShownResource>[];
  child_modules: Module[];
}

const Module: z.ZodType<Module> = z.object({
  address: z.string().optional(),
  resources: listOf(ShownResource),
  child_modules: listOf(z.lazy(() => Module)),
});

export const ShownState = z.object({ values: z.object({ root_module: Module }).nullish() });

export function readShownState(json: JsonObject): StateDocument {
  checkFormatVersion(json);
  const { values } = shaped(ShownState, json, 'terraform-show-state', 'terraform show -json');
  if (!values) {
    throw new Failure(
      '`terraform show -json` found no resources. Run it again in the right directory and workspace, after `terraform init`.',
    );
  }
  return { format: 'terraform-show-state', ...currentObjects(objectsIn(values.root_module)) };
}

export function checkFormatVersion({ format_version }: JsonObject): void {
  if (/^[01](\.|$)/.test(String(format_version))) return;
  throw new Failure(
    `The file has ${versionFound(format_version, 'format_version')}, and Driftline reads 0.x and 1.x. Upgrade Driftline. For a state, \`terraform state pull\` works too.`,
  );
}

/** Addresses are built from their parts, because 0.12 leaves the module and the index out of its own. */
export function objectsIn({ address: module, resources, child_modules }: Module): TrackedObject[] {
  const objects = resources
    .filter(({ mode }) => mode === 'managed')
    .map(({ type, name, index, values, sensitive_values, tainted, deposed_key, depends_on }) => ({
      address: terraformAddress({ module, type, name, key: index }),
      type,
      attributes: values ?? {},
      marks: marksIn(sensitive_values),
      dependsOn: depends_on,
      isTainted: tainted,
      isDeposed: Boolean(deposed_key),
    }));
  return [...objects, ...child_modules.flatMap(objectsIn)];
}

/** A sensitivity mask has the shape of its value, with `true` wherever that is sensitive. */
export function marksIn(mask: unknown, at: Mark = []): Mark[] {
  if (mask === true) return [at];
  if (Array.isArray(mask)) return mask.flatMap((inner, index) => marksIn(inner, [...at, index]));
  return isObject(mask) ? Object.entries(mask).flatMap(([key, inner]) => marksIn(inner, [...at, key])) : [];
}

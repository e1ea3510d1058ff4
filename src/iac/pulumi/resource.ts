import { z } from 'zod';
import type { StateInstance } from '../document.ts';
import { AnyObject, listOf } from '../shape.ts';

export const StackResource = z.object({
  urn: z.string(),
  type: z.string(),
  custom: z.boolean().optional(),
  id: z.string().optional(),
  inputs: AnyObject.nullish(),
  outputs: AnyObject.nullish(),
  ignoreChanges: listOf(z.string()),
  initErrors: listOf(z.unknown()),
  sourcePosition: z.string().optional(),
  /** Read with `.get`, like a data source. */
  external: z.boolean().optional(),
  /** The old half of a replacement. It has the URN of its successor. */
  delete: z.boolean().optional(),
  /** Deleted, and not yet created again. */
  pendingReplacement: z.boolean().optional(),
  taint: z.boolean().optional(),
  retainOnDelete: z.boolean().optional(),
  // These only add detail to a review, so a shape that is not understood costs no more than them.
  dependencies: z.array(z.string()).optional().catch(undefined),
  propertyDependencies: z.record(z.string(), listOf(z.string())).optional().catch(undefined),
});
export type StackResource = z.infer<typeof StackResource>;

const NO_OUTPUTS = 'The stack records no outputs for it. Run `pulumi refresh`.';

/** Leaves out the stack itself, components and providers, whose inputs can hold API keys. */
export function isManaged({ custom, type, external }: StackResource): boolean {
  return custom === true && !type.startsWith('pulumi:') && !external;
}

export function instanceOf(resource: StackResource, moreNotes: readonly string[] = []): StateInstance {
  const { urn, type, id, inputs, outputs, ignoreChanges, initErrors, taint, sourcePosition } = resource;
  return {
    address: urn,
    type,
    attributes: { ...outputs, ...(id && { id }) },
    marks: [],
    notes: [
      ...(taint ? ['It is tainted, so the next update replaces it.'] : []),
      ...(initErrors.length > 0 ? ['Its last update failed part of the way.'] : []),
      ...moreNotes,
    ],
    fault: Object.keys(outputs ?? {}).length === 0 ? NO_OUTPUTS : undefined,
    sourcePosition: positionIn(sourcePosition ?? ''),
    pulumi: { inputs: inputs ?? {}, ignoreChanges },
  };
}

/** `project:///index.ts#30,18` is `index.ts:30`. A position outside the project is in an SDK, and helps nobody. */
function positionIn(uri: string): string | undefined {
  const [, file, line] = /^project:\/\/\/([^#]+)#(\d+)/.exec(uri) ?? [];
  if (!file) return undefined;
  const path = unescaped(file).replaceAll('\\', '/');
  return /^\.\.\/\.\.\/\.\.\/|(^|\/)(node_modules|site-packages)\//.test(path) ? undefined : `${path}:${line}`;
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

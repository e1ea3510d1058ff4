import { z } from 'zod';
import { groupBy } from '../../core/collections.ts';
import type { JsonObject } from '../../core/json.ts';
import type { StateDocument, StateInstance } from '../document.ts';
import { listOf, shaped } from '../shape.ts';
import { instanceOf, isManaged, StackResource } from './resource.ts';

const Step = z.object({
  op: z.string(),
  urn: z.string(),
  oldState: StackResource.nullish(),
  newState: StackResource.nullish(),
});
type Step = z.infer<typeof Step>;

const Preview = z.object({ steps: listOf(Step), diagnostics: listOf(z.object({ severity: z.string().optional() })) });

/** The steps whose old state is what the stack holds now. The others speak of imports, reads and old copies. */
const FROM_STORED = new Set(['same', 'update', 'replace', 'create-replacement', 'delete', 'refresh']);

/** The steps whose new state has the program's inputs. */
const FROM_PROGRAM = new Set(['same', 'update', 'replace', 'create-replacement']);

const PARTIAL = 'A preview leaves out unchanged resources, unless it is made with `--show-sames`.';
const FAILED = 'The preview failed part of the way.';

/** Reads `pulumi preview --json` as the part of the stack that it was made from. */
export function readPreview(json: JsonObject): StateDocument {
  const { steps, diagnostics } = shaped(Preview, json, 'pulumi preview --json');
  const stepsByResource = [...groupBy(steps, ({ urn }) => urn).values()];
  return {
    format: 'pulumi-preview',
    instances: stepsByResource.flatMap(storedInstance),
    planned: stepsByResource.flatMap(([step]) => managedInstance(step?.newState ?? step?.oldState)),
    isPartial: true,
    warnings: diagnostics.some(({ severity }) => severity === 'error') ? [FAILED, PARTIAL] : [PARTIAL],
    secretsProvider: { type: 'preview' },
  };
}

/** The first step counts, because after a refresh step the others start from live values. */
function storedInstance(steps: readonly Step[]): StateInstance[] {
  const isOldCopy = ({ op, oldState }: Step): boolean =>
    (op === 'delete' || op === 'refresh') && oldState?.delete === true;
  const inputs = steps.find(({ op }) => FROM_PROGRAM.has(op))?.newState?.inputs;
  return managedInstance(steps.find((step) => FROM_STORED.has(step.op) && !isOldCopy(step))?.oldState).map(
    (instance) => ({
      ...instance,
      after: inputs ? { attributes: inputs, marks: [] } : undefined,
    }),
  );
}

function managedInstance(resource: StackResource | null | undefined): StateInstance[] {
  return resource && isManaged(resource) ? [instanceOf(resource)] : [];
}

import type { JsonObject } from '../../core/value/json.ts';
import type { StateDocument, StateInstance } from '../document.ts';
import { shaped } from '../shape.ts';
import { previewIntentions } from './preview-changes.ts';
import { previewReadings } from './preview-readings.ts';
import { hasFailed, isOnOldCopy, Preview, type PreviewStep, stepsByResource } from './preview-shape.ts';
import { instanceOf, isManaged, type StackResource } from './resource.ts';

/** The steps whose old state is what the stack holds now. The others speak of imports, reads and old copies. */
const FROM_STORED = new Set(['same', 'update', 'replace', 'create-replacement', 'delete', 'refresh']);

/** The steps whose new state has the program's inputs. */
const FROM_PROGRAM = new Set(['same', 'update', 'replace', 'create-replacement']);

const PARTIAL = 'A preview leaves out unchanged resources, unless it is made with `--show-sames`.';
const FAILED = 'The preview failed part of the way.';

/** Reads `pulumi preview --json` as the part of the stack that it was made from. */
export function readPreview(json: JsonObject): StateDocument {
  const preview = shaped(Preview, json, 'pulumi-preview', 'pulumi preview --json');
  const resources = stepsByResource(preview);
  return {
    format: 'pulumi-preview',
    instances: resources.flatMap(storedInstance),
    planned: resources.flatMap(([step]) => managedInstance(step?.newState ?? step?.oldState)),
    intentions: () => previewIntentions(preview),
    readings: () => previewReadings(preview),
    isPartial: true,
    warnings: hasFailed(preview) ? [FAILED, PARTIAL] : [PARTIAL],
    secretsProvider: { type: 'preview' },
  };
}

/** The first step counts, because after a refresh step the others start from live values. */
function storedInstance(steps: readonly PreviewStep[]): StateInstance[] {
  const inputs = steps.find(({ op }) => FROM_PROGRAM.has(op))?.newState?.inputs;
  return managedInstance(steps.find((step) => FROM_STORED.has(step.op) && !isOnOldCopy(step))?.oldState).map(
    (instance) => ({
      ...instance,
      after: inputs ? { attributes: inputs, marks: [] } : undefined,
    }),
  );
}

function managedInstance(resource: StackResource | null | undefined): StateInstance[] {
  return resource && isManaged(resource) ? [instanceOf(resource)] : [];
}

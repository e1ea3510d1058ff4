// A preview as what it would do.

import { unique } from '../../core/collections.ts';
import type { Action, Caveat, Change } from '../../core/review/plan.ts';
import { type JsonObject, own } from '../../core/value/json.ts';
import type { Intentions, StateInstance } from '../document.ts';
import { snakeCase } from './names.ts';
import { hasFailed, isOnOldCopy, type Preview, type PreviewStep, stepsByResource } from './preview-shape.ts';
import { instanceOf, isManaged, type StackResource } from './resource.ts';

const ACTIONS: Readonly<Record<string, Action>> = {
  same: 'none',
  import: 'none',
  create: 'create',
  update: 'update',
  delete: 'delete',
  replace: 'replace',
  'create-replacement': 'replace',
  'delete-replaced': 'replace',
  'import-replacement': 'replace',
};

/** These do nothing to a CDN. */
const BOOKKEEPING = new Set(['refresh', 'remove-pending-replace']);

export function previewIntentions(preview: Preview): Intentions {
  const changes = stepsByResource(preview).flatMap((steps) => [
    ...changeOf(steps.filter((step) => !isOnOldCopy(step))),
    ...steps
      .filter((step) => isOnOldCopy(step) && step.op === 'delete')
      .flatMap((step) => changeOf([step]))
      .map((change) => ({ ...change, address: `${change.address} (old copy)` })),
  ]);
  return { changes, stack: /^.*?::.*?::/.exec(preview.steps[0]?.urn ?? '')?.[0], caveats: caveatsOf(preview) };
}

export function changeOf(steps: readonly PreviewStep[]): Change<StateInstance>[] {
  const refresh = steps.find(({ op }) => op === 'refresh');
  const acting = steps.filter(({ op }) => !BOOKKEEPING.has(op));
  const [first] = acting;
  const old = (first ? acting.find(({ oldState }) => oldState) : refresh)?.oldState ?? undefined;
  const planned = acting.find(({ newState }) => newState)?.newState ?? undefined;
  const resource = planned ?? old;
  if (!resource || !isManaged(resource)) return [];

  const action = first ? (own(ACTIONS, first.op) ?? 'other') : 'none';
  const before = old && sideOf(old, { ...old.outputs, ...old.inputs });
  const after = planned && afterOf(planned, action === 'replace' ? undefined : old);
  const references = Object.entries(resource.propertyDependencies ?? {});
  return [
    {
      address: resource.urn,
      type: resource.type,
      action: action === 'delete' && resource.retainOnDelete ? 'forget' : action,
      isDeletedLast: first?.op !== 'delete-replaced',
      reason: reasonOf(acting),
      isImport: first?.op === 'import',
      stored: refresh?.oldState ? sideOf(refresh.oldState, storedProperties(refresh.oldState, old)) : undefined,
      before,
      after: first ? after : before,
      references: Object.fromEntries(references.map(([name, urns]) => [snakeCase(name), urns])),
      dependsOn: old?.dependencies ?? [],
    },
  ];
}

/** Each property comes from the side that `before` takes it from, so that only what the refresh changed differs. */
function storedProperties({ inputs, outputs }: StackResource, refreshed: StackResource | undefined): JsonObject {
  const stillInputs = Object.entries(inputs ?? {}).filter(([name]) => !refreshed || name in (refreshed.inputs ?? {}));
  return { ...outputs, ...Object.fromEntries(stillInputs) };
}

/** A preview has no new outputs. What the provider computed stays, and what the program no longer sets goes. */
function afterOf(planned: StackResource, old: StackResource | undefined): StateInstance {
  const computed = Object.entries(old?.outputs ?? {}).filter(([name]) => !(name in (old?.inputs ?? {})));
  return sideOf({ ...planned, id: old?.id ?? planned.id }, { ...Object.fromEntries(computed), ...planned.inputs });
}

function sideOf(resource: StackResource, properties: JsonObject): StateInstance {
  return { ...instanceOf({ ...resource, outputs: properties }), fault: undefined };
}

function reasonOf(steps: readonly PreviewStep[]): string | undefined {
  const forcing = unique(steps.flatMap(({ replaceReasons }) => replaceReasons));
  if (forcing.length > 0) return `A change to ${forcing.join(', ')} forces it.`;
  // Every secret is printed alike, so only these names tell that one changes.
  const hidden = steps.flatMap(({ diffReasons, newState }) =>
    diffReasons.filter((name) => JSON.stringify(own(newState?.inputs ?? {}, name))?.includes('"[secret]"')),
  );
  return hidden.length > 0 ? `It changes ${unique(hidden).join(', ')}, where the preview hides secrets.` : undefined;
}

export function caveatsOf(preview: Preview): Caveat[] {
  if (hasFailed(preview))
    return [{ kind: 'errored', message: 'The preview errored part of the way, so it is incomplete.' }];
  const { same = 0, ...changing } = preview.changeSummary ?? {};
  const shown = preview.steps.filter(({ op }) => op === 'same').length;
  if (shown === preview.steps.length && Object.values(changing).some((amount) => amount > 0))
    return [{ kind: 'errored', message: 'The preview counts changes but lists none, so it is incomplete.' }];
  if (preview.changeSummary && shown >= same) return [];
  const message =
    'The preview leaves out unchanged resources, so what it does to them cannot be judged. Make it with --show-sames, or give the stack with --state.';
  return [{ kind: 'partial', message }];
}

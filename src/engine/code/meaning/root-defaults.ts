import { oncePerObject } from '../../../core/collections.ts';
import type { Origin, Traced } from '../../../hcl/evaluate/traced.ts';
import type { Code } from '../../../hcl/trace/code.ts';

/** Tells the values that come from the default of a root variable, which `-var` or a workspace overrides unseen. */
export const rootDefaultsIn = oncePerObject(({ variables }: Code): ((value: Traced) => boolean) => {
  const isDefault = ({ node }: Origin): boolean =>
    variables.some(({ file, start, end }) => file === node.file && start <= node.start && node.end <= end);
  const restsOnOne: (value: Traced) => boolean = oncePerObject(
    ({ origin }: Traced) => isDefault(origin) || inputsOf(origin).some(restsOnOne),
  );
  return restsOnOne;
});

function inputsOf(origin: Origin): readonly Traced[] {
  if (origin.kind === 'template') return origin.pieces.flatMap(({ value }) => value ?? []);
  return origin.kind === 'computed' ? origin.from : [];
}

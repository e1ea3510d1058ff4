import type { CauseName, CauseView, DemoView, RepositoryAction } from '../api/demo.ts';
import { Refusal } from '../engine/refusal.ts';
import type { Updates } from '../engine/runtime/updates.ts';

/** What a visitor may do to the simulated CDNs and repository. */
export interface DemoControls {
  /** Those of whichever engine is current, so that a stream outlives a reset. */
  readonly updates: Updates;
  view(): Promise<DemoView>;
  cause(name: CauseName): Promise<CauseView>;
  act(action: RepositoryAction): Promise<CauseView>;
  reset(): Promise<DemoView>;
}

export function onlyInDemo(demo: DemoControls | undefined): DemoControls {
  if (!demo) throw new Refusal('not-found', 'Only a demo has this route.');
  return demo;
}

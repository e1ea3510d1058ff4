import type { CodeView } from '../../api/code.ts';
import type { CodeBasis } from '../../api/working-copy.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import type { Deps } from '../runtime/deps.ts';
import { SHARED_LISTING_MS } from '../schedule/connection-scans.ts';
import type { Views } from '../views/views.ts';
import type { KeepChoice } from './chosen.ts';
import { codeBasisOf } from './code-basis.ts';
import { type Kept, keepInCode } from './keep.ts';

const STALE = 'The last scan is too old to trust, so these may no longer be the live values.';

export interface ServicePatch extends Kept {
  report: ServiceReport;
  isStale: boolean;
}

type PatchesDeps = Deps<'codeStore' | 'mask' | 'stateTracker'> & { views: Pick<Views, 'inStates'> };

/** Keeps a service's live values in its code, as the last scan saw them. It writes nothing. */
export class CodePatches {
  readonly #deps: PatchesDeps;

  constructor(deps: PatchesDeps) {
    this.#deps = deps;
  }

  async patch(service: ServiceRef, subjects?: readonly string[], hidesContext = false): Promise<ServicePatch> {
    const { views, codeStore, mask } = this.#deps;
    const { isStale, ...read } = await views.inStates(service);
    const { patch, view } = await keepInCode({ ...read, subjects, hidesContext }, { codeStore, mask });
    return { report: read.report, isStale, patch, view: isStale ? { ...view, notes: [STALE, ...view.notes] } : view };
  }

  async view(service: ServiceRef, { subjects, hidesContext }: KeepChoice = {}): Promise<CodeView> {
    return (await this.patch(service, subjects, hidesContext)).view;
  }

  async basis(service: ServiceRef): Promise<CodeBasis> {
    const { views, stateTracker, codeStore } = this.#deps;
    const { states } = await stateTracker.load(SHARED_LISTING_MS);
    return codeBasisOf(await views.inStates(service), states, codeStore);
  }
}

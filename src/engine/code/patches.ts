import type { CodeRequest, CodeView } from '../../api/code.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import type { Deps } from '../runtime/deps.ts';
import type { Views } from '../views/views.ts';
import { type Kept, keepInCode } from './keep.ts';

const STALE = 'The last scan is too old to trust, so these may no longer be the live values.';

export interface ServicePatch extends Kept {
  report: ServiceReport;
  isStale: boolean;
}

/** Keeps a service's live values in its code, as the last scan saw them. It writes nothing. */
export class CodePatches {
  readonly #deps: Deps<'codeStore' | 'mask'> & { views: Pick<Views, 'inStates'> };

  constructor(deps: Deps<'codeStore' | 'mask'> & { views: Pick<Views, 'inStates'> }) {
    this.#deps = deps;
  }

  async patch(service: ServiceRef, subjects?: readonly string[]): Promise<ServicePatch> {
    const { views, codeStore, mask } = this.#deps;
    const { isStale, ...read } = await views.inStates(service);
    const { patch, view } = await keepInCode({ ...read, subjects }, { codeStore, mask });
    return { report: read.report, isStale, patch, view: isStale ? { ...view, notes: [STALE, ...view.notes] } : view };
  }

  async view(service: ServiceRef, { subjects }: CodeRequest = {}): Promise<CodeView> {
    return (await this.patch(service, subjects)).view;
  }
}

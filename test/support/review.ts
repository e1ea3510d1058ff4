import { parseState } from '../../src/engine/parse-state.ts';
import { type Knowledge, NO_KNOWLEDGE, reviewOf } from '../../src/engine/review/review.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';

/** Reviews a plan or a preview, given as JSON text or as an object. */
export async function review(document: string | object, knowledge: Partial<Knowledge> = {}) {
  const bytes = new TextEncoder().encode(typeof document === 'string' ? document : JSON.stringify(document));
  const request = { bytes, stateName: 'plan', digestKey: new Uint8Array(32), passphrases: {}, asPlan: true };
  const { plan, format } = await parseState(request, PROVIDERS);
  return reviewOf({ ...plan, format }, PROVIDERS, { ...NO_KNOWLEDGE, ...knowledge });
}

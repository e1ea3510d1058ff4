import { StepRefused } from '../core/repair/step.ts';
import { hasPlaceholder } from '../core/secrets/placeholder.ts';

/** Every write passes here, so whatever a repair gets wrong, no CDN is given a digest in place of a secret. */
export function requireUnmasked(call: object): void {
  if (holdsMasked(call))
    throw new StepRefused('A value in this request is still masked, so it was not sent. Restore it with an apply.');
}

function holdsMasked(part: unknown): boolean {
  if (typeof part === 'string') return hasPlaceholder(part) || part.includes('{"kind":"secret","digest":');
  if (typeof part !== 'object' || part === null) return false;
  const isDigest = 'kind' in part && part.kind === 'secret' && 'digest' in part;
  return isDigest || Object.entries(part).flat().some(holdsMasked);
}

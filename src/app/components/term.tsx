import type { ReactNode } from 'react';
import { TERMS, type TermName } from '../../core/text/terms.ts';
import { Hint } from './hint.tsx';

/** A word that explains itself on hover, focus or touch. It is a button, so it cannot go inside a link or a button. */
export function Term({ name, children = TERMS[name].label }: { name: TermName; children?: ReactNode }): ReactNode {
  return (
    <Hint content={TERMS[name].meaning} showsOnPress>
      <button
        type="button"
        className="relative cursor-help rounded-sm text-left underline decoration-current/50 decoration-dotted underline-offset-2"
      >
        {children}
      </button>
    </Hint>
  );
}

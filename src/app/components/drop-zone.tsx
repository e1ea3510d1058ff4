import { FileUp, Lock } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { type Choice, chooseFile } from '../lib/chosen-file.ts';
import { useWhyForbidden } from '../lib/use-why-forbidden.ts';
import { StatusTile } from './status-icon.tsx';

export const DROP_TERMS =
  'Only the masked form is kept. A dropped state drives no repair unless the configuration opts in.';

const WORDS = {
  state: { formats: 'Terraform, OpenTofu or Pulumi', terms: DROP_TERMS },
  plan: {
    formats: 'Terraform, OpenTofu or Pulumi, as JSON',
    terms: 'Only the review is kept, with its secrets masked.',
  },
};

/** The file picker. The drop itself is caught by the whole page, so a near miss works too. */
export function DropZone({ purpose = 'state' }: Partial<Pick<Choice, 'purpose'>>): ReactNode {
  const termsId = useId();
  const forbidden = useWhyForbidden();
  if (forbidden) {
    return (
      <p className="flex justify-center gap-2 rounded-xl border border-dashed p-5 text-muted">
        <Lock className="mt-0.75 size-3.5" />
        You cannot add a {purpose}. {forbidden}
      </p>
    );
  }
  return (
    <label className="relative flex cursor-pointer flex-col items-center rounded-xl border border-line-strong border-dashed px-5 py-5 text-center outline-accent outline-offset-2 hover:border-accent hover:bg-accent/5 has-focus-visible:outline-2">
      <input
        type="file"
        aria-label={`Choose a ${purpose} file`}
        aria-describedby={termsId}
        className="sr-only"
        onChange={({ target }) => {
          chooseFile(target.files, purpose);
          // Otherwise choosing the same file again would not count as a change.
          target.value = '';
        }}
      />
      <StatusTile look={{ tone: 'accent', icon: FileUp }} />
      <span className="mt-2.5 font-semibold text-ink">
        Drop a {purpose} here, or <span className="text-accent">choose a file</span>
      </span>
      <span className="text-muted">{WORDS[purpose].formats}</span>
      <span id={termsId} className="mt-2.5 max-w-sm text-pretty text-muted text-xs">
        {WORDS[purpose].terms}
      </span>
    </label>
  );
}

import type { ReactNode } from 'react';
import type { Unconnected } from '../../../api/views.ts';
import { CodeBlock } from '../../components/code-block.tsx';

/** What a connection lacks, and the lines that would supply it. */
export function Credentials({ connection: { message, variables } }: { connection: Unconnected }): ReactNode {
  return (
    <div className="max-w-2xl space-y-2">
      <p>
        {message.split('`').map((part, at) =>
          at % 2 ? (
            <code key={part} className="text-xs">
              {part}
            </code>
          ) : (
            part
          ),
        )}
      </p>
      {variables.length > 0 && <CodeBlock code={variables.map((name) => `export ${name}='…'`).join('\n')} />}
    </div>
  );
}

import type { ReactNode } from 'react';
import { CodeBlock } from '../../components/code-block.tsx';
import { Panel } from '../../components/panel.tsx';

export function ConfigurationPanel({ path }: { path: string | undefined }): ReactNode {
  return (
    <Panel title="Configuration">
      <div className="space-y-2 px-4 py-3">
        <p className="text-muted">
          {path
            ? 'Sources and connections come from this file. Restart Driftline after you change it.'
            : 'No configuration file is in use. This writes one from the states and credentials that it finds:'}
        </p>
        <CodeBlock code={path ?? 'driftline init'} />
      </div>
    </Panel>
  );
}

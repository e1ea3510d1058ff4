import { type ReactNode, useState } from 'react';
import { TokenRequest } from '../../../api/access.ts';
import { LONGEST_TOKEN_DAYS } from '../../../core/limits.ts';
import { FormDialog } from '../../components/form-dialog.tsx';
import { Segmented } from '../../components/segmented.tsx';
import { TextField } from '../../components/text-field.tsx';
import type { useIssueToken } from './api.ts';

const ROLES = [
  { value: 'viewer', label: 'Viewer' },
  { value: 'operator', label: 'Operator' },
  { value: 'admin', label: 'Admin' },
] as const;

export function TokenDialog({
  mayChooseRole,
  issue,
  onClose,
}: {
  /** The access token issues tokens for viewers alone. */
  mayChooseRole: boolean;
  issue: ReturnType<typeof useIssueToken>;
  onClose(): void;
}): ReactNode {
  const [name, setName] = useState('');
  const [role, setRole] = useState<TokenRequest['role']>('viewer');
  const [written, setWritten] = useState('');
  const [days, setDays] = useState('90');
  const labels = written
    .split(',')
    .map((label) => label.trim())
    .filter(Boolean);
  const request = {
    name,
    role,
    days: Number(days),
    labels: role !== 'admin' && labels.length > 0 ? labels : undefined,
  };
  const { data: valid, error } = TokenRequest.safeParse(request);
  const isWrong = (field: string): boolean => error?.issues.some(({ path }) => path[0] === field) === true;
  return (
    <FormDialog
      title="Issue a token"
      subject="For a script, a pipeline or a metrics scraper"
      action="Issue"
      request={valid}
      write={issue}
      onClose={onClose}
    >
      <TextField
        label="Name"
        required
        maxLength={100}
        placeholder="What the audit log calls it"
        objection={
          name.trim() && isWrong('name') ? 'A name cannot hold a tab or another control character.' : undefined
        }
        value={name}
        onChange={setName}
      />
      {mayChooseRole ? (
        <div className="w-fit">
          <p aria-hidden className="mb-1 font-medium text-xs">
            Role
          </p>
          <Segmented label="Role" value={role} options={ROLES} onChange={setRole} />
        </div>
      ) : (
        <p className="text-muted">
          It will be a viewer, which can only read. For other roles, configure <code className="text-xs">sign_in</code>.
        </p>
      )}
      {role !== 'admin' && (
        <TextField
          label="Only on these labels"
          placeholder="All services, or such as: staging, internal"
          objection={isWrong('labels') ? 'Give at most 50 labels, of at most 200 characters each.' : undefined}
          value={written}
          onChange={setWritten}
        />
      )}
      <TextField
        label={`Days until it expires, at most ${LONGEST_TOKEN_DAYS}`}
        required
        type="number"
        min={1}
        max={LONGEST_TOKEN_DAYS}
        objection={isWrong('days') ? `Give a whole number from 1 to ${LONGEST_TOKEN_DAYS}.` : undefined}
        value={days}
        onChange={setDays}
      />
    </FormDialog>
  );
}

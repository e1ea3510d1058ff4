import { type ReactNode, useState } from 'react';
import { TokenRequest } from '../../../api/access.ts';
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
  issue,
  onClose,
}: {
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
  return (
    <FormDialog
      title="Issue a token"
      subject="For a script, a pipeline or a metrics scraper"
      action="Issue"
      request={TokenRequest.safeParse(request).data}
      write={issue}
      onClose={onClose}
    >
      <TextField
        label="Name"
        required
        maxLength={100}
        placeholder="What the audit log calls it"
        value={name}
        onChange={setName}
      />
      <div className="w-fit">
        <p aria-hidden className="mb-1 font-medium text-xs">
          Role
        </p>
        <Segmented label="Role" value={role} options={ROLES} onChange={setRole} />
      </div>
      {role !== 'admin' && (
        <TextField
          label="Only on these labels"
          placeholder="All services, or such as: staging, internal"
          value={written}
          onChange={setWritten}
        />
      )}
      <TextField
        label="Days until it expires, at most 366"
        required
        type="number"
        min={1}
        max={366}
        value={days}
        onChange={setDays}
      />
    </FormDialog>
  );
}

import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBlank, isGroup, isSecret, isSet, isUnreadable, type Value } from '../../../core/value.ts';
import { Capped } from '../capped.tsx';
import { fieldsOf } from './outline.ts';

/** Words about a value, set apart so that they are never taken for the value itself. */
export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <span className="inline-flex items-center gap-1.5 font-sans text-muted italic">{children}</span>;
}

export function SecretRemark({ children }: { children: string }): ReactNode {
  return (
    <Remark>
      <EyeOff className="size-3" />
      {children}
    </Remark>
  );
}

export function ValueView({ value }: { value: Value | undefined }): ReactNode {
  if (value === undefined) return <Remark>not present</Remark>;
  if (value === '') return <Remark>empty string</Remark>;
  if (isSecret(value)) return <SecretRemark>secret</SecretRemark>;
  if (isUnreadable(value)) return <SecretRemark>{`Not readable. ${value.reason}`}</SecretRemark>;
  if (isSet(value)) return isBlank(value) ? <Remark>none</Remark> : <Lines lines={value.members} />;
  if (!isGroup(value)) return <Lines lines={String(value).split('\n')} />;
  const fields = fieldsOf(value).filter(([, inner]) => !isBlank(inner));
  if (fields.length === 0) return <Remark>present, with no field set</Remark>;
  return (
    <Capped items={fields} limit={12}>
      {(shown) => (
        <dl className="grid grid-cols-[fit-content(55%)_minmax(0,1fr)] gap-x-3">
          {shown.map(([name, inner]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className={isGroup(inner) ? 'col-span-2 pl-3' : undefined}>
                <ValueView value={inner} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Capped>
  );
}

function Lines({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <Capped items={lines} limit={12}>
      {(shown) => shown.join('\n')}
    </Capped>
  );
}

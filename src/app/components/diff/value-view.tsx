import { EyeOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Group, isBlank, isGroup, isSecret, isSet, isUnreadable, type Value } from '../../../core/value.ts';
import { Capped } from '../capped.tsx';
import { Chevron } from '../chevron.tsx';
import { fieldsOf, isDeep, outlineOf } from './outline.ts';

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
  if (isDeep(value)) return <Folded value={value} />;
  return <Fields fields={fieldsOf(value).filter(([, inner]) => !isBlank(inner))} View={ValueView} />;
}

/** A value that was asked for. It shows `false` and 0 too, and only what is deep within it stays folded. */
export function Contents({ value }: { value: Value | undefined }): ReactNode {
  if (!isGroup(value)) return <ValueView value={value} />;
  return isBlank(value) ? <Remark>empty</Remark> : <Fields fields={fieldsOf(value)} View={Inner} />;
}

function Inner({ value }: { value: Value }): ReactNode {
  return isGroup(value) && isDeep(value) ? <Folded value={value} /> : <Contents value={value} />;
}

function Folded({ value }: { value: Group }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex w-full gap-1 rounded-sm text-left hover:text-accent"
        onClick={() => setOpen(!isOpen)}
      >
        <Chevron isOpen={isOpen} className="mt-0.75 text-accent" />
        {isOpen ? (
          <span className="font-medium font-sans text-accent">Fold</span>
        ) : (
          <span className="line-clamp-2">{outlineOf(value) || 'Show'}</span>
        )}
      </button>
      {isOpen && <Contents value={value} />}
    </>
  );
}

interface FieldsProps {
  fields: [string, Value][];
  View(props: { value: Value }): ReactNode;
}

function Fields({ fields, View }: FieldsProps): ReactNode {
  if (fields.length === 0) return <Remark>present, with no field set</Remark>;
  return (
    <Capped items={fields} limit={12}>
      {(shown) => (
        <dl className="grid grid-cols-[fit-content(65%)_minmax(0,1fr)] gap-x-3">
          {shown.map(([name, inner]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className={isGroup(inner) && !isBlank(inner) ? 'col-span-2 pl-3' : undefined}>
                <View value={inner} />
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

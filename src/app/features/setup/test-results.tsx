import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnosis, SourcesView } from '../../../api/sources.ts';
import type { Check } from '../../../core/check.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { Capped } from '../../components/capped.tsx';
import { StatusIcon } from '../../components/status-icon.tsx';
import { TimedText } from '../../components/timed-text.tsx';
import type { Look } from '../../lib/status.ts';
import type { Test } from './api.ts';

type Subject = Diagnosis['subjects'][number];

const STATUS: Record<Check['status'], Look> = {
  failed: { label: 'Failed', tone: 'danger', icon: CircleX },
  warning: { label: 'Warning', tone: 'warning', icon: TriangleAlert },
  ok: { label: 'Passed', tone: 'good', icon: CircleCheck },
};
const WORST_FIRST = ['failed', 'warning', 'ok'] as const;

export function checksFor(test: Test | undefined, scope: Subject['scope'], name: string): Check[] {
  return test?.subjects.find((subject) => subject.scope === scope && subject.name === name)?.checks ?? [];
}

export function Checks({ checks }: { checks: readonly Check[] }): ReactNode {
  if (checks.length === 0) return null;
  const sorted = WORST_FIRST.flatMap((status) => checks.filter((check) => check.status === status));
  return (
    <div className="overflow-clip rounded-lg border bg-sunken">
      <Capped items={sorted} limit={6}>
        {(shown) => (
          <ul aria-label="Test results" className="space-y-1.5 px-3 py-2.5">
            {shown.map(({ status, message }) => (
              <li key={message} className="flex gap-2">
                <StatusIcon look={STATUS[status]} className="mt-0.75 size-3.5" />
                <span className="wrap-anywhere">
                  <span className="sr-only">{STATUS[status].label}: </span>
                  <TimedText text={message} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </Capped>
    </div>
  );
}

export function TestSummary({ test: { subjects, at }, view }: { test: Test; view: SourcesView }): ReactNode {
  const checks = subjects.flatMap((subject) => subject.checks);
  const amountOf = (status: Check['status']): number => checks.filter((check) => check.status === status).length;
  const worst = WORST_FIRST.find((status) => amountOf(status) > 0);
  // A test that passed must not stay green above a fault that came after it.
  const listed = { source: view.sources, code: view.code ?? [], connection: view.connections };
  const parts = [...view.sources.flatMap(({ states }) => states), ...listed.code.flatMap(({ roots }) => roots)];
  const isOvertaken = worst === 'ok' && [...Object.values(listed).flat(), ...parts].some(({ fault }) => fault);
  const { tone, icon } = worst && !isOvertaken ? STATUS[worst] : ({ tone: 'neutral', icon: Info } as const);
  const tally = [
    amountOf('failed') > 0 && `${count(amountOf('failed'), 'check')} failed`,
    amountOf('warning') > 0 && count(amountOf('warning'), 'warning'),
    amountOf('ok') > 0 && `${count(amountOf('ok'), 'check')} passed`,
  ];
  // A subject that has no place below, such as a connection that is missing, must still be heard.
  const unlisted = subjects.filter(({ scope, name }) => !listed[scope].some((one) => one.name === name));
  return (
    <Callout
      role="status"
      tone={tone}
      icon={icon}
      title={tally.filter(Boolean).join(' · ') || 'There is nothing to test'}
      action={
        <span aria-live="off" className="text-muted text-xs">
          Tested <Ago at={at} />
        </span>
      }
    >
      {unlisted.map(({ scope, name, checks }) => (
        <div key={scope + name} className="mt-2 space-y-1">
          <p className="font-medium">{name}</p>
          <Checks checks={checks} />
        </div>
      ))}
    </Callout>
  );
}

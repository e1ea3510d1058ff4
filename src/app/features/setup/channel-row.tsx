import { CircleCheck, CircleX, Clock, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChannelView } from '../../../api/notifications.ts';
import type { ChannelType } from '../../../core/episode/notification.ts';
import { count } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { formatDuration } from '../../lib/format.ts';
import { serverNow } from '../../lib/server-clock.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { useChannelTest } from './api.ts';

const TYPES: Record<ChannelType, string> = {
  slack: 'Slack',
  teams: 'Teams',
  pagerduty: 'PagerDuty',
  webhook: 'Webhook',
};

interface Props {
  channel: ChannelView;
  unknownAfterMs: number;
}

export function ChannelRow({ channel, unknownAfterMs }: Props): ReactNode {
  const { name, type, lastDelivery, undelivered } = channel;
  const test = useChannelTest(name);
  return (
    <li aria-label={name} className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64">
          <div className="flex items-center gap-2">
            <h3 className="font-semibold">{name === type ? TYPES[type] : name}</h3>
            {name !== type && <Badge>{TYPES[type]}</Badge>}
          </div>
          <p className="text-muted text-xs">{filtersOf(channel, unknownAfterMs)}</p>
          <p className="mt-1">
            {lastDelivery ? (
              <>
                Delivered <Ago at={lastDelivery.at} /> <span className="text-muted">· {lastDelivery.title}</span>
              </>
            ) : (
              <span className="text-muted">Nothing has been delivered yet.</span>
            )}
          </p>
        </div>
        <div className="flex flex-col items-start gap-1 sm:items-end">
          <Button disabledBecause={useWhyForbidden()} disabled={test.isPending} onClick={() => test.mutate()}>
            {test.isPending ? <Spinner /> : <Send />}
            Send a test
          </Button>
          {type === 'pagerduty' && <p className="text-muted text-xs">It may page whoever is on call.</p>}
        </div>
      </div>
      <ErrorCallout title="The test could not be sent" error={test.error} />
      {test.data?.fault && (
        <Callout role="alert" tone="danger" icon={CircleX} title="The test did not arrive">
          {test.data.fault}
        </Callout>
      )}
      {test.data && !test.data.fault && (
        <Callout role="status" tone="good" icon={CircleCheck}>
          The receiver took the test. Check that it shows up there.
        </Callout>
      )}
      <Waiting channel={channel} />
      {undelivered.length > 0 && (
        <Callout tone="danger" icon={CircleX} title="Never delivered">
          <Messages messages={undelivered} detail={({ fault }) => fault} />
        </Callout>
      )}
    </li>
  );
}

function filtersOf({ severity, labels, hearsUnknown, hasValues }: ChannelView, unknownAfterMs: number): string {
  return [
    severity === 'critical' ? 'Only critical' : `Severity ${severity} or worse`,
    labels ? `labelled ${labels.join(' or ')}` : 'every service',
    hearsUnknown ? `unknown after ${formatDuration(unknownAfterMs)}` : 'not told of failed reads',
    hasValues ? 'with values' : 'no values',
  ].join(' · ');
}

function Waiting({ channel: { waiting, waitingCount } }: { channel: ChannelView }): ReactNode {
  const failed = waiting.find(({ fault }) => fault);
  if (waitingCount === 0) return null;
  const dueInMs = (failed?.dueAt ?? 0) - serverNow();
  return (
    <Callout tone={failed ? 'warning' : 'neutral'} icon={Clock} title={`${count(waitingCount, 'message')} waiting`}>
      {failed && (
        <p>
          {failed.fault} Driftline tries again {dueInMs >= 1000 ? `in ${formatDuration(dueInMs)}` : 'shortly'}.
        </p>
      )}
      <Messages messages={waiting} detail={({ attempts }) => (attempts > 0 ? count(attempts, 'attempt') : undefined)} />
    </Callout>
  );
}

interface MessagesProps<Sent> {
  messages: Sent[];
  detail(message: Sent): string | undefined;
}

function Messages<Sent extends ChannelView['undelivered'][number]>({
  messages,
  detail,
}: MessagesProps<Sent>): ReactNode {
  return (
    <ul className="wrap-anywhere mt-1 space-y-0.5 text-xs">
      {messages.map((message) => (
        <li key={message.id}>
          {message.title}{' '}
          <span className="text-muted">
            · <Ago at={message.at} /> {detail(message) && `· ${detail(message)}`}
          </span>
        </li>
      ))}
    </ul>
  );
}

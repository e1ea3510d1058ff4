import { CircleX, HeartPulse, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NotificationsView } from '../../../api/notifications.ts';
import { count, quotedList } from '../../../core/text/words.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { CodeBlock } from '../../components/code-block.tsx';
import { Panel } from '../../components/panel.tsx';
import { useNotifications } from './api.ts';
import { ChannelRow } from './channel-row.tsx';

const EXAMPLE = `notifications:
  channels:
    - type: slack
      url: { env: SLACK_WEBHOOK_URL }
    - type: pagerduty
      routing_key: { env: PAGERDUTY_KEY }`;

export function NotificationsPanel(): ReactNode {
  const { data, error } = useNotifications();
  if (!data && !error) return null;
  const summary = data && (data.channels.length > 0 ? count(data.channels.length, 'channel') : 'Nobody is told yet');
  return (
    <Panel title="Notifications" summary={summary}>
      {error && (
        <div className="px-4 py-3">
          <ErrorCallout title={data ? 'This is out of date' : 'They could not be loaded'} error={error} />
        </div>
      )}
      {data && (
        <>
          {data.channels.length === 0 ? (
            <SetUp />
          ) : (
            <ul className="divide-y">
              {data.channels.map((channel) => (
                <ChannelRow key={channel.name} channel={channel} unknownAfterMs={data.unknownAfterMs} />
              ))}
            </ul>
          )}
          <div className="border-t px-4 py-3">
            <Heartbeat heartbeat={data.heartbeat} />
          </div>
        </>
      )}
    </Panel>
  );
}

function SetUp(): ReactNode {
  return (
    <div className="space-y-2 px-4 py-3">
      <p className="text-muted">
        Driftline can tell Slack, Teams, PagerDuty or your own webhook when a problem appears, gets worse or is
        resolved. Add a channel to <code>driftline.yaml</code>, set its variable, and restart.
      </p>
      <CodeBlock code={EXAMPLE} />
    </div>
  );
}

function Heartbeat({ heartbeat }: Pick<NotificationsView, 'heartbeat'>): ReactNode {
  const { last, heldUpBy = [] } = heartbeat ?? {};
  if (heldUpBy.length > 0) {
    return (
      <Callout tone="warning" icon={TriangleAlert} title="The heartbeat is withheld">
        It waits for a scan of {quotedList(heldUpBy)} to succeed.
      </Callout>
    );
  }
  if (last?.fault) {
    return (
      <Callout tone="danger" icon={CircleX} title="The heartbeat is not arriving">
        {last.fault} Last tried <Ago at={last.at} />.
      </Callout>
    );
  }
  return (
    <p className="flex gap-2 text-muted">
      <HeartPulse className="mt-0.5" />
      <span>
        {last && (
          <>
            The heartbeat was last sent <Ago at={last.at} />.
          </>
        )}
        {heartbeat && !last && 'The first heartbeat follows the next scan.'}
        {!heartbeat && (
          <>
            No heartbeat. Set <code>notifications.heartbeat</code>, so that a monitor notices if Driftline stops.
          </>
        )}
      </span>
    </p>
  );
}

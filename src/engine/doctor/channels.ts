import type { Transport } from '../../http/gateway.ts';
import { sendTo } from '../notify/delivery.ts';
import { type NotificationSettings, withDefaults } from '../notify/settings.ts';
import { sendTest, testMessage } from '../notify/test-message.ts';
import type { Subject } from './doctor.ts';

/** Sends each channel the dashboard's own test. The heartbeat is left alone: a beat would say that scans are running. */
export function testChannels(
  { channels, dashboardUrl }: NotificationSettings,
  transport: Transport,
): Promise<Subject[]> {
  const deps = { transport, dashboardUrl, signal: new AbortController().signal };
  const tests = channels.map(withDefaults).map(async (channel): Promise<Subject> => {
    const message = testMessage('driftline doctor', transport.clock.now());
    const fault = await sendTest({ channel, send: (one) => sendTo(channel, one, deps) }, message);
    return {
      scope: 'channel',
      name: channel.name,
      type: channel.receiver.type,
      checks: [
        fault
          ? { status: 'failed', message: `A test did not arrive. ${fault}` }
          : { status: 'ok', message: 'A test arrived.' },
      ],
    };
  });
  return Promise.all(tests);
}

import type { Message } from '../../core/episode/notification.ts';
import type { ChannelDelivery } from './delivery.ts';

export function testMessage(actor: string, at: number): Message {
  const id = crypto.randomUUID();
  return {
    ...{ id, at, type: 'test', topic: `test:${id}`, severity: 'info', page: '/sources' },
    title: 'A test from Driftline',
    lines: [`${actor} sent it to check this channel. Nothing is wrong.`],
  };
}

/** Answers with why it did not arrive, if it did not. A pager's alert is resolved at once. */
export async function sendTest(
  channelDelivery: Pick<ChannelDelivery, 'channel' | 'send'>,
  message: Message,
): Promise<string | undefined> {
  const { fault } = await channelDelivery.send(message);
  return fault || !channelDelivery.channel.isPager
    ? fault
    : (await channelDelivery.send({ ...message, type: 'resolved' })).fault;
}

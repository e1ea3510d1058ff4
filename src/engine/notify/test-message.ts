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
  delivery: Pick<ChannelDelivery, 'channel' | 'send'>,
  message: Message,
): Promise<string | undefined> {
  const { fault } = await delivery.send(message);
  return fault || !delivery.channel.isPager ? fault : (await delivery.send({ ...message, type: 'resolved' })).fault;
}

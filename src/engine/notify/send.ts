// Sends one message to one channel, in its receiver's format.

import type { Message } from '../../core/episode/notification.ts';
import type { Transport } from '../../http/gateway.ts';
import { call, type ReceiverCall, type SendResult } from './call.ts';
import type { Envelope } from './formats/envelope.ts';
import { pagerDutyCall } from './formats/pagerduty.ts';
import { slackBody } from './formats/slack.ts';
import { teamsBody } from './formats/teams.ts';
import { webhookCall } from './formats/webhook.ts';
import type { Channel, Receiver } from './settings.ts';

export interface SendDeps {
  transport: Transport;
  signal: AbortSignal;
  dashboardUrl(): string;
}

export function sendTo(channel: Channel, message: Message, deps: SendDeps): Promise<SendResult> {
  const { transport, signal, dashboardUrl } = deps;
  const envelope = { message, link: dashboardUrl() + message.page, sentAt: transport.clock.now() };
  return call(callFor(channel.receiver, envelope), transport, signal);
}

/** It arrived unless there is a `fault`. A pager's alert is resolved at once. */
export async function sendTest(
  channel: Channel,
  actor: string,
  deps: SendDeps,
): Promise<{ message: Message; fault?: string; summary: string }> {
  const [id, at] = [crypto.randomUUID(), deps.transport.clock.now()];
  const message: Message = {
    ...{ id, at, type: 'test', topic: `test:${id}`, severity: 'info', page: '/sources' },
    title: 'A test from Driftline',
    lines: [`${actor} sent it to check this channel. Nothing is wrong.`],
  };
  const sent = await sendTo(channel, message, deps);
  const { fault } =
    sent.fault || !channel.isPager ? sent : await sendTo(channel, { ...message, type: 'resolved' }, deps);
  return { message, fault, summary: fault ? `A test did not arrive. ${fault}` : 'A test arrived.' };
}

export function callFor(receiver: Receiver, envelope: Envelope): ReceiverCall {
  const { type, url } = receiver;
  if (type === 'pagerduty') return pagerDutyCall(url, receiver.routingKey, envelope);
  if (type === 'webhook') return webhookCall(url, receiver.signingKey, envelope);
  return { url, body: JSON.stringify({ slack: slackBody, teams: teamsBody }[type](envelope)) };
}

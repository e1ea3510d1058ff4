// Messages go through the store, so while it cannot be written these few go past it. They are remembered only here.

import type { Finding } from '../../core/diff/finding.ts';
import { serviceKey, subjectOf } from '../../core/diff/keys.ts';
import { outagesIn } from '../../core/diff/outage.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Message } from '../../core/episode/notification.ts';
import type { Store } from '../../store/store.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { Content } from './messages/messages.ts';
import { serviceTopic, topicOf } from './messages/topics.ts';
import { describeProblem, pageOf, serviceOf } from './messages/wording.ts';
import { type SendDeps, sendTo } from './send.ts';
import { type Channel, hearsLabels } from './settings.ts';

const STORE_TOPIC = 'store';

interface UnstoredMessagesDeps extends SendDeps {
  store: Store;
  scanner: Pick<Scanner, 'troubles'>;
  unknownAfterMs: number;
}

/** Tells one channel of outages that cannot be stored, and of the store's own fault. */
export class UnstoredMessages {
  readonly #channel: Channel;
  readonly #deps: UnstoredMessagesDeps;
  /** By topic, the message that will end what the channel has been told. */
  readonly #raised = new Map<string, Content>();
  #faultSince?: number;

  constructor(channel: Channel, deps: UnstoredMessagesDeps) {
    this.#channel = channel;
    this.#deps = deps;
  }

  /** What does not arrive is tried again the next time. */
  async send(storeFault: string | undefined, now: number): Promise<void> {
    this.#faultSince = storeFault === undefined ? undefined : (this.#faultSince ?? now);
    if (storeFault === undefined && this.#raised.size === 0) return;
    await this.#tellOfOutages(storeFault, now);
    if (storeFault === undefined) await this.#end(STORE_TOPIC, now);
    else if (this.#channel.hearsUnknown && now - (this.#faultSince ?? now) >= this.#deps.unknownAfterMs)
      await this.#raise(STORE_TOPIC, storeMessages(storeFault), now);
  }

  async #tellOfOutages(storeFault: string | undefined, now: number): Promise<void> {
    const { store, scanner } = this.#deps;
    const channel = this.#channel;
    const notices = await store.notices.of(channel.name).catch(() => undefined);
    const isStored = (topic: string): boolean => {
      const notice = notices?.get(topic);
      return notice?.type === 'service' && notice.episodes.some(({ severity }) => severity === 'critical');
    };
    const troubles = new Map(scanner.troubles().map((report) => [serviceTopic(serviceKey(report)), report]));
    for (const topic of this.#raised.keys()) {
      if (isStored(topic)) this.#raised.delete(topic);
      else if (topic !== STORE_TOPIC && !troubles.has(topic)) await this.#end(topic, now);
    }
    if (storeFault === undefined) return;
    for (const [topic, report] of troubles) {
      if (isStored(topic) || !hearsLabels(channel, report.labels)) continue;
      const finding = await unexcusedOutageIn(report, store);
      if (finding && !isStored(topicOf(report, finding)))
        await this.#raise(topic, outageMessages(report, finding, storeFault, channel.hasValues), now);
    }
  }

  async #raise(topic: string, [start, end]: [Content, Content], now: number): Promise<void> {
    if (!this.#raised.has(topic) && (await this.#arrives(topic, start, now))) this.#raised.set(topic, end);
  }

  async #end(topic: string, now: number): Promise<void> {
    const end = this.#raised.get(topic);
    if (end && (await this.#arrives(topic, end, now))) this.#raised.delete(topic);
  }

  async #arrives(topic: string, content: Content, at: number): Promise<boolean> {
    const message: Message = { ...content, id: crypto.randomUUID(), at, topic };
    const { fault, isRefused } = await sendTo(this.#channel, message, this.#deps);
    return !fault || isRefused === true;
  }
}

/** One that is neither held nor accepted, as far as the store can still be read. */
async function unexcusedOutageIn(report: ServiceReport, store: Store): Promise<Finding | undefined> {
  if (outagesIn(report).length === 0) return undefined;
  const stored = await store.services.get(serviceKey(report)).catch(() => undefined);
  const { held = [], resources = [] } = stored?.report ?? {};
  const excused = [...held, ...resources.flatMap(({ key, accepted }) => accepted.map((one) => subjectOf(key, one)))];
  return report.resources.flatMap(({ key, findings }) =>
    findings.filter((one) => one.severity === 'critical' && !excused.includes(subjectOf(key, one))),
  )[0];
}

function outageMessages(
  report: ServiceReport,
  finding: Finding,
  fault: string,
  hasValues: boolean,
): [Content, Content] {
  const title = `${report.name} · ${describeProblem({ ...finding, type: 'finding' }, hasValues)}`;
  const about = { severity: 'critical' as const, page: pageOf(report), service: serviceOf(report), changes: [] };
  return [
    { ...about, type: 'opened', title, lines: [`The dashboard cannot show this. ${fault}`], stillOpen: 1 },
    { ...about, type: 'resolved', title: `Resolved: ${title}`, lines: [], stillOpen: 0 },
  ];
}

function storeMessages(fault: string): [Content, Content] {
  const lines = [fault, 'Drift goes unnoticed until this is mended.'];
  return [
    { type: 'unknown', severity: 'high', title: 'Driftline cannot store its scans', lines, page: '/' },
    { type: 'recovered', severity: 'info', title: 'Recovered: Driftline stores its scans again', lines: [], page: '/' },
  ];
}

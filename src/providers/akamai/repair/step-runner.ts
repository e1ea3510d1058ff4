import type { Answers, Done, Intent, Probe } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import type { Writer } from '../../../http/gateway.ts';
import type { StepRunner } from '../../provider.ts';
import { Activating } from './activating.ts';
import { Bucketing } from './bucketing.ts';
import { Drafting } from './draft.ts';
import { AkamaiIntent } from './intents.ts';

export function akamaiStepRunner(writer: Writer, mask: Mask, unmask: Unmask): StepRunner {
  const drafting = new Drafting(writer, mask, unmask);
  const bucketing = new Bucketing(writer, mask);
  const activating = new Activating(writer);

  function send(raw: Intent, answers: Answers): Promise<Done> {
    const intent = AkamaiIntent.parse(raw);
    if (intent.op === 'create-version') return drafting.create(intent);
    if (intent.op === 'activate') return activating.activate(intent, answers);
    if (intent.op === 'change-bucket') return bucketing.change(intent, answers);
    if (intent.op === 'await-bucket' || intent.op === 'await-activation' || intent.op === 'read-back')
      throw new Error(`${intent.op} waits, and sends nothing`);
    return drafting.write(intent);
  }

  function probe(raw: Intent): Promise<Probe> {
    const intent = AkamaiIntent.parse(raw);
    if (intent.op === 'create-version') return drafting.probeCreated(intent);
    if (intent.op === 'activate') return activating.probeSubmitted(intent);
    if (intent.op === 'change-bucket') return bucketing.probeSubmitted(intent);
    if (intent.op === 'await-bucket') return bucketing.probeActive(intent);
    return intent.op === 'await-activation' ? activating.probeActive(intent) : drafting.probe(intent);
  }

  async function cancel(raw: Intent): Promise<void> {
    const intent = AkamaiIntent.parse(raw);
    if (intent.op === 'await-activation') await activating.cancel(intent);
  }

  return { send, probe, cancel };
}

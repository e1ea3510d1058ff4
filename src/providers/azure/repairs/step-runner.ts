import type { Done, Probe } from '../../../core/step.ts';

export class AzureStepRunner {
  constructor(_parts: unknown) {}
  send(): Promise<Done> {
    throw new Error('No repair is offered');
  }
  probe(): Promise<Probe> {
    throw new Error('No repair is offered');
  }
}

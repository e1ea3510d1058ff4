import type { Clock } from '../clock.ts';
import type { Account } from '../fastly/console/account.ts';
import type { ServiceDeclaration } from '../fastly/console/declarations.ts';
import type { Edit } from '../fastly/console/draft.ts';
import { type ServiceOptions, type StateResource, serviceResource } from '../fastly/terraform.ts';
import { about, type ScriptEntry } from './script.ts';
import { StateFile } from './state-file.ts';

export interface DemoService {
  readonly declaration: ServiceDeclaration & { readonly id: string };
  readonly ageInDays: number;
  /** The version that is active when the script begins. */
  readonly version: number;
  /** Absent for a service that no state manages. */
  readonly terraform?: ServiceOptions & { readonly state: keyof Team['states'] };
  /** Creates what a declaration cannot hold, before the first activation. Returns how to record it in state. */
  setUp?(account: Account, id: string): () => StateResource[];
}

export function on({ declaration }: DemoService, entries: ScriptEntry[]): ScriptEntry[] {
  return about('fastly', declaration.id, entries);
}

/** The people and the Terraform pipeline that change the demo account. */
export class Team {
  readonly states: Readonly<Record<'prod' | 'staging' | 'apps' | 'internal', StateFile>>;
  readonly pipeline: Account;
  readonly dana: Account;
  readonly marco: Account;
  readonly priya: Account;
  /** By id. */
  readonly services = new Map<string, DemoService>();
  readonly #recorders = new Map<DemoService, () => StateResource[]>();

  constructor(account: Account, clock: Clock) {
    this.states = {
      prod: new StateFile('prod.tfstate', '6f1c2a0e-93b7-4d52-a1e8-5b0c7d3e9f41', clock),
      staging: new StateFile('staging.tfstate', 'c48d7b15-2e6a-4f09-8c3d-91a7e0b5d622', clock),
      apps: new StateFile('prod-apps.tfstate', 'a97e3c40-5d18-4b6a-8f21-0e4c6d9b7a35', clock),
      internal: new StateFile('internal.tfstate', '58c2f6b9-e0a3-47d4-b915-2a7d8c3e04f6', clock),
    };
    this.pipeline = account.as('Terraform CI');
    this.dana = account.as('Dana');
    this.marco = account.as('Marco');
    this.priya = account.as('Priya');
  }

  create(service: DemoService): void {
    const account = this.ownerOf(service);
    const id = account.createService({
      comment: service.terraform ? 'Managed by Terraform' : '',
      ...service.declaration,
      activate: false,
    });
    this.services.set(id, service);
    if (service.setUp) this.#recorders.set(service, service.setUp(account, id));
    account.activate(id, 1);
  }

  /** Activates a new version the way the service is meant to change: by an apply, if it has a state. */
  release(service: DemoService, edit: Edit): void {
    this.ownerOf(service).change(service.declaration.id, edit);
    this.record(service);
  }

  /** Writes the service to its state as it is now, as the end of an apply does. */
  record(service: DemoService): void {
    const { declaration, terraform } = service;
    if (!terraform) return;
    const related = this.#recorders.get(service)?.() ?? [];
    const resources = [serviceResource(this.pipeline, declaration.id, terraform), ...related];
    this.states[terraform.state].record(declaration.id, resources);
  }

  ownerOf({ terraform }: DemoService): Account {
    return terraform ? this.pipeline : this.marco;
  }
}

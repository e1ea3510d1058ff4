import type { Network } from '../model.ts';
import type { Store } from '../store.ts';
import { type Activation, activeOn, type Config, type Content, found, type Json, refusal } from './model.ts';

type Edit = (content: Content) => unknown;

interface Options extends Partial<Pick<Activation, 'by' | 'note' | 'emails' | 'fails'>> {
  network?: Network;
  takesMs?: number;
}

/** Application Security as a person sees it in Control Center. */
export class Security {
  readonly configs: Config[] = [];
  /** Only some products have the report of hostname coverage. */
  hasCoverageReport = true;
  /** Whether an activation is answered with a 202 that names only the request. */
  answersLater = false;
  /** Whether activations through the API fail. */
  failsActivations = false;
  readonly #store: Store;
  #serial = 40_000;

  constructor(store: Store) {
    this.#store = store;
  }

  config(id: number): Config {
    return found(this.configs.find((config) => config.id === id));
  }

  /** Default: the latest version. */
  content(id: number, version = this.config(id).versions.length): Content {
    return found(this.config(id).versions[version - 1]).content;
  }

  active(id: number, network: Network = 'PRODUCTION'): Activation | undefined {
    return activeOn(this.config(id), network, this.#store.clock.now());
  }

  create(name: string, content: Content, by = 'terraform'): number {
    const id = ++this.#serial;
    const versions = [{ content, createdBy: by, createdAt: this.#store.clock.now() }];
    this.configs.push({
      id,
      name,
      description: 'Protects the site',
      product: 'KSD',
      versions,
      activations: [],
      customRules: {},
    });
    return id;
  }

  remove(id: number): void {
    this.configs.splice(this.configs.indexOf(this.config(id)), 1);
  }

  addCustomRule(id: number, rule: Json): number {
    this.config(id).customRules[++this.#serial] = rule;
    return this.#serial;
  }

  /** Clones a version, by default the latest, and edits the clone. */
  draft(id: number, edit: Edit, { by = 'dana', from = this.config(id).versions.length } = {}): number {
    const content = structuredClone(this.content(id, from));
    edit(content);
    return this.config(id).versions.push({ content, basedOn: from, createdBy: by, createdAt: this.#store.clock.now() });
  }

  edit(id: number, version: number, edit: Edit): void {
    if (this.config(id).activations.some((one) => one.version === version && !one.fails))
      throw refusal(403, 'ACCESS-DENIED', 'A version that has been active cannot be edited.');
    edit(this.content(id, version));
  }

  /** Makes a version and activates it. */
  change(id: number, edit: Edit, options: Options = {}): number {
    const version = this.draft(id, edit, { by: options.by });
    this.activate(id, version, options);
    return version;
  }

  activate(id: number, version: number, options: Options = {}): Activation {
    return this.#submit(id, 'ACTIVATE', version, options);
  }

  deactivate(id: number, options: Options = {}): Activation {
    return this.#submit(id, 'DEACTIVATE', found(this.active(id, options.network)).version, options);
  }

  finishActivations(id: number): void {
    for (const one of this.config(id).activations) one.endsAt = Math.min(one.endsAt, this.#store.clock.now());
  }

  #submit(id: number, action: Activation['action'], version: number, options: Options): Activation {
    const { network = 'PRODUCTION', by = 'dana', note = '', emails = ['security@example.com'] } = options;
    const { fails = false, takesMs = 0 } = options;
    const { activations, versions } = this.config(id);
    const at = this.#store.clock.now();
    found(versions[version - 1]);
    if (activations.some((one) => one.network === network && at < one.endsAt))
      throw refusal(409, 'CONFLICT', 'Another activation of this configuration is in progress.');
    const activation = {
      id: ++this.#serial,
      action,
      network,
      version,
      by,
      note,
      emails,
      at,
      endsAt: at + takesMs,
      fails,
    };
    activations.push(activation);
    return activation;
  }
}

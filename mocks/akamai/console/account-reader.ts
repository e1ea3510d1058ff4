import { notFound } from '../errors.ts';
import type { Activation, Asset, CpCode, EdgeHostname, Hostname, Network, Rule, Version } from '../model.ts';
import { activeHostnames } from '../rules/hostnames.ts';
import { activationStatus, activeVersion } from '../rules/status.ts';
import { errorsOf, type Problem, warningsOf } from '../rules/validation.ts';
import { getVersion } from '../rules/versions.ts';
import { ACCOUNT_ID, byId, CONTRACT_ID, GROUP_ID, type Store } from '../store.ts';

/** A version by number, or the one a network serves. The latest when absent. */
export type VersionRef = number | Network;

export interface ActivationRecord extends Activation {
  readonly status: string;
}

/** Copies of what the account holds now. An `id` is a property's or an include's. */
export class AccountReader {
  readonly accountId = ACCOUNT_ID;
  /** Where things are created unless they name another group. */
  readonly groupId = GROUP_ID;
  readonly contractId = CONTRACT_ID;
  protected readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  /** The id of the property, include, edge hostname or CP code with this name, looked for in that order. */
  idOf(name: string): string {
    const { assets, edgeHostnames, cpCodes } = this.store;
    const item = [...assets, ...edgeHostnames, ...cpCodes].find(
      (each) => ('name' in each ? each.name : each.domain) === name,
    );
    if (!item) throw notFound(name);
    return item.id;
  }

  asset(id: string): Asset {
    return structuredClone(this.find(id));
  }

  latestVersion(id: string): number {
    return this.find(id).versions.length;
  }

  activeVersion(id: string, network: Network = 'PRODUCTION'): number | null {
    return activeVersion(this.find(id), network, this.store.clock.now());
  }

  version(id: string, ref?: VersionRef): Version {
    const number = typeof ref === 'string' ? this.activeVersion(id, ref) : ref;
    if (number === null) throw notFound(`version of ${id} active on ${ref}`);
    return structuredClone(getVersion(this.find(id), number));
  }

  rules(id: string, ref?: VersionRef): Rule {
    return this.version(id, ref).rules;
  }

  /** A version's hostnames, or for a network those it serves, from a bucket or not. */
  hostnames(id: string, ref?: VersionRef): Hostname[] {
    if (typeof ref !== 'string') return this.version(id, ref).hostnames;
    return structuredClone(activeHostnames(this.find(id), ref, this.store.clock.now()));
  }

  problems(id: string, ref?: VersionRef): { errors: Problem[]; warnings: Problem[] } {
    const tree = this.rules(id, ref);
    return { errors: errorsOf(this.find(id), tree), warnings: warningsOf(this.store, tree) };
  }

  /** Oldest first, cancelled ones included. */
  activations(id: string, network?: Network): ActivationRecord[] {
    const asset = this.find(id);
    return asset.activations
      .filter((activation) => activation.network === (network ?? activation.network))
      .map((activation) => ({ ...activation, status: activationStatus(asset, activation, this.store.clock.now()) }));
  }

  edgeHostname(id: string): EdgeHostname {
    return structuredClone(byId(this.store.edgeHostnames, id));
  }

  cpCode(id: string): CpCode {
    return structuredClone(byId(this.store.cpCodes, id));
  }

  protected find(id: string): Asset {
    return byId(this.store.assets, id);
  }
}

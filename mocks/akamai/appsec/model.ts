import { AkamaiError } from '../errors.ts';
import type { Network } from '../model.ts';

export type Json = Record<string, unknown>;

/** A rule's or an attack group's setting. One whose action is `none` is in no export. */
export interface Setting {
  action: string;
  conditions?: Json[];
  exception?: Json;
  advancedExceptions?: Json;
}

interface Lists {
  action?: string;
  networkList: string[];
}

export interface Firewall {
  block: 'blockSpecificIPGeo' | 'blockAllTrafficExceptAllowedIPs';
  blockAllAction?: string;
  asnControls?: { blockedIPNetworkLists?: Lists };
  geoControls?: { blockedIPNetworkLists?: Lists };
  ipControls?: { blockedIPNetworkLists?: Lists; allowedIPNetworkLists?: Lists };
  ukraineGeoControl?: { action: string };
}

export interface Policy {
  name: string;
  mode: string;
  controls: Record<string, boolean>;
  attackGroups: Record<string, Setting>;
  rules: Record<number, Setting>;
  rateActions: Record<number, { ipv4Action: string; ipv6Action: string }>;
  firewall: Firewall;
  protectedHostnames: string[];
  evalHostnames: string[];
  /** The rest of its export, such as `slowPost`. */
  more: Json;
}

export interface MatchTarget extends Json {
  type: 'website' | 'api';
  hostnames?: string[];
  securityPolicy: { policyId: string };
}

/** What a version holds, each thing under its id. */
export interface Content {
  hostnames: string[];
  policies: Record<string, Policy>;
  matchTargets: Record<number, MatchTarget>;
  ratePolicies: Record<number, Json>;
}

export interface Version {
  content: Content;
  basedOn?: number;
  createdBy: string;
  createdAt: number;
}

export interface Activation {
  id: number;
  action: 'ACTIVATE' | 'DEACTIVATE';
  network: Network;
  version: number;
  by: string;
  note: string;
  emails: string[];
  at: number;
  endsAt: number;
  fails: boolean;
}

export interface Config {
  readonly id: number;
  name: string;
  description: string;
  product: string;
  readonly versions: Version[];
  /** Oldest first. */
  readonly activations: Activation[];
  readonly customRules: Record<number, Json>;
}

export function refusal(status: number, type: string, detail: string): AkamaiError {
  return new AkamaiError(status, `/appsec/error-types/${type}`, detail);
}

export function found<T>(thing: T | undefined): T {
  if (thing === undefined) throw refusal(404, 'NOT-FOUND', 'Nothing is there.');
  return thing;
}

export function statusOf({ action, endsAt, fails }: Activation, now: number): string {
  const noun = action === 'ACTIVATE' ? 'ACTIVATION' : 'DEACTIVATION';
  if (now < endsAt) return `${noun}_IN_PROGRESS`;
  return fails ? `${noun}_FAILED` : `${action}D`;
}

export function activeOn({ activations }: Config, network: Network, now: number): Activation | undefined {
  const last = activations.findLast((one) => one.network === network && now >= one.endsAt && !one.fails);
  return last?.action === 'ACTIVATE' ? last : undefined;
}

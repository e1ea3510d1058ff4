import { z } from 'zod';
import { Tie } from '../belonging/ties.ts';
import { Path, Value } from '../value/value.ts';
import { Difference, NotCompared } from './difference.ts';
import { Finding } from './finding.ts';

/** One node of a tree-shaped field, such as a rule. Both sides are merged: it has what either of them has. */
export const Branch = z.object({
  /** The differences within it have this path, or one that starts with it. */
  path: Path,
  /** `changed` speaks of the node itself, and not of its children. */
  status: z.enum(['same', 'changed', 'added', 'removed', 'moved']),
  /** What it holds, such as "3 behaviors, 1 criterion". */
  detail: z.string(),
  get children() {
    return z.array(Branch);
  },
});
export type Branch = z.infer<typeof Branch>;

export const ResourceReport = z.object({
  key: z.string(),
  kind: z.string(),
  address: z.string(),
  type: z.string(),
  id: z.string(),
  stateName: z.string(),
  /** What it fills, such as `ACL “blocklist”`, where its paths do not say. */
  container: z.string().optional(),
  /** Where the code declares it, such as `index.ts:30`. */
  sourcePosition: z.string().optional(),
  /** Speaks of differences alone: a resource can be in sync and have a critical finding. */
  status: z.enum(['in-sync', 'drifted', 'missing', 'unknown', 'not-compared']),
  /** For `unknown` and `not-compared`. */
  reason: z.string().optional(),
  differences: z.array(Difference),
  findings: z.array(Finding),
  notCompared: z.array(NotCompared),
  /** Changes that mean nothing to traffic, such as a comment. Never drift. */
  cosmetic: z.array(Difference),
  /** The shape of its tree-shaped field, when that differs, and a tally such as "12 rules and 31 behaviors lost". */
  tree: z.object({ root: Branch, summary: z.string() }).optional(),
  /** For each element with a changed field, the fields that did not change. */
  context: z.array(z.object({ path: Path, fields: Value })).optional(),
  /** Live values that are no difference, but that code needs in order to keep one, such as the order of a list. */
  beside: z.array(z.object({ path: Path, fields: Value })).optional(),
  /** Paths that something else owns, each with what differs there. Never drift, and never repaired. */
  ignored: z.array(NotCompared.extend({ differences: z.array(Difference), isFromCode: z.boolean().optional() })),
  /** Differences that a repair made on purpose, each with the code change that would record it. */
  aheadOfState: z.array(Difference.extend({ codeChange: z.string() })),
  /** Earlier differences that vanished only because a refresh copied the live value into state. */
  absorbed: z.array(Difference),
  /** Values in state that never served, each with the one that did on its live side. They are among `differences`. */
  unapplied: z.array(Difference).optional(),
  /** Only from a plan: state and the code took on what had drifted; or no plan has looked at the live object. */
  isAdopted: z.boolean().optional(),
  isUnrefreshed: z.boolean().optional(),
  /** Findings that still hold, and that a person accepted. */
  accepted: z.array(Finding),
});
export type ResourceReport = z.infer<typeof ResourceReport>;

/** A difference names a place as state does. Live may have it elsewhere, as after a rule is renamed or moved. */
export const LivePath = z.object({ path: Path, live: Path });
export type LivePath = z.infer<typeof LivePath>;

export type Comparison = Pick<ResourceReport, 'differences' | 'notCompared' | 'cosmetic' | 'tree' | 'beside'> & {
  livePaths?: LivePath[];
};

/** A repair that is available now. */
export const Offer = z.object({
  id: z.string(),
  /** The button's words. */
  label: z.string(),
  /** What it mends, in a few words. */
  problem: z.string(),
  /** The subjects of the differences and findings that it ends. */
  resolves: z.array(z.string()),
  /** The subjects of differences that can be ticked, to repair just those. */
  selectable: z.array(z.string()).optional(),
  /** Where it mends the only difference there is, it takes the place of the restore's button. */
  standsIn: z.boolean().optional(),
  /** For a change that an operator may ask for although nothing is wrong: the id of the diagram's node that it acts on. */
  node: z.string().optional(),
});
export type Offer = z.infer<typeof Offer>;

export const ServiceRef = z.object({ provider: z.string(), id: z.string() });
export type ServiceRef = z.infer<typeof ServiceRef>;

/** `not-applicable` is for something that services share and that serves nothing itself, such as a config store. */
export const Serving = z.enum(['yes', 'no', 'unknown', 'not-applicable']);
export type Serving = z.infer<typeof Serving>;

/** One of the places where a CDN keeps a version of a service: production, staging, or the latest draft. */
export const Stage = z.object({
  name: z.string(),
  /** Absent when nothing is there. */
  version: z.string().optional(),
  /** In a few words, such as "Matches state" or "v7 is being activated". */
  summary: z.string(),
  editedBy: z.string().optional(),
  editedAt: z.number().optional(),
  /** How it differs from state. They are drift only where a resource lists them too. `of` names one of several resources. */
  differences: z.array(Difference.extend({ of: z.string().optional() })),
});
export type Stage = z.infer<typeof Stage>;

/** How a service's parts lead to one another, left to right, with both sides merged. */
export const Diagram = z.object({
  /** Their headings, such as "Domains" and "Routes". */
  columns: z.array(z.string()),
  nodes: z.array(
    z.object({
      id: z.string(),
      /** An index into `columns`. */
      column: z.number(),
      label: z.string(),
      /** In a few words, such as "/api/*" or "weight 500". */
      detail: z.string().optional(),
      /** `missing`: only state has it. `extra`: only live has it. */
      status: z.enum(['same', 'changed', 'missing', 'extra']),
      isDisabled: z.boolean().optional(),
      /** The key of the resource that manages it. */
      resource: z.string().optional(),
    }),
  ),
  links: z.array(z.object({ from: z.string(), to: z.string(), status: z.enum(['same', 'missing', 'extra']) })),
});
export type Diagram = z.infer<typeof Diagram>;

/** How one side of a pool shares its traffic. */
export const Balance = z.object({
  /** How a member is chosen, in a few words. */
  policy: z.string(),
  /** `share` is from 0 to 1. It is absent where weights do not decide, or one of them is not known. */
  members: z.array(z.object({ name: z.string(), weight: z.number().optional(), share: z.number().optional() })),
});
export type Balance = z.infer<typeof Balance>;

/** Backends that share traffic. A side that does not have the pool is absent. */
export const Pool = z.object({
  name: z.string(),
  /** In the CDN's words, such as "Director". */
  kind: z.string(),
  /** What state had before it absorbed a change to the pool. */
  earlier: Balance.optional(),
  state: Balance.optional(),
  live: Balance.optional(),
  /** Backends that a finding says it has lost. */
  dropped: z.array(z.string()),
});
export type Pool = z.infer<typeof Pool>;

/** An object inside a service that no state manages, with only the fields that a plan is judged by. */
export const UnmanagedPart = z.object({ id: z.string(), fields: Value });
export type UnmanagedPart = z.infer<typeof UnmanagedPart>;

/** A place where live departs from state, in the resource with that key. An empty path is the whole resource. */
export const Break = z.object({ resource: z.string(), path: Path });
export type Break = z.infer<typeof Break>;

export const LostHostname = z.object({
  name: z.string(),
  /** For each way that state has to serve it, such as a route, the places where live breaks that way. */
  breaks: z.array(z.array(Break)),
  /** State has recorded the loss outside an apply. */
  isAbsorbed: z.boolean().optional(),
});
export type LostHostname = z.infer<typeof LostHostname>;

/** The hostnames that state serves, by what live does with them. */
export const HostnameCheck = z.object({
  served: z.array(z.string()),
  lost: z.array(LostHostname),
  /** Not read, or the whole service is off. */
  unknown: z.array(z.string()),
  /** Not served, and no outage: ignored, taken off by a repair, or never served. */
  excused: z.array(z.string()),
  /** Those of `excused` that came with a resource which was new to the service, and have not served since. */
  awaited: z.array(z.string()).optional(),
});
export type HostnameCheck = z.infer<typeof HostnameCheck>;

/** What one scan leaves for the next, to tell what has become so from what always was. */
export const FirstChecks = z.object({
  edition: z.number(),
  /** Resources that were never read, and their rules that were never checked. `isInherited`: it predates an upgrade. */
  awaited: z.array(
    z.object({ resource: z.string(), rule: z.string().optional(), isInherited: z.boolean().optional() }),
  ),
  /** The findings that have held since their first check. */
  choices: z.array(z.object({ resource: z.string(), rule: z.string(), path: Path })),
});
export type FirstChecks = z.infer<typeof FirstChecks>;

/** What one scan learned about one service. It holds no time, so that equal results are stored once. */
export const ServiceReport = ServiceRef.extend({
  name: z.string(),
  /** In the CDN's words, such as "Compute service". */
  kind: z.string(),
  hostnames: z.array(z.string()),
  consoleUrl: z.url({ protocol: /^https$/ }).optional(),
  /** From the configuration: the connection that reads it, its environment labels, and whether it may be off. */
  connection: z.string().optional(),
  labels: z.array(z.string()).optional(),
  /** Of pushed copies that have no say in it. They can ask for an approval, and do nothing else. */
  copyLabels: z.array(z.string()).optional(),
  /** Its own state has no label, so those of other states let nobody in. */
  needsUnlimitedRole: z.boolean().optional(),
  /** It comes from a pushed state that the configuration neither trusts with repairs nor names as its owner. */
  isUntrusted: z.boolean().optional(),
  isStandby: z.boolean().optional(),
  /** From state: it is something that services share, such as a WAF, and what ties its resources to others. */
  isShared: z.boolean().optional(),
  ties: z.array(Tie).optional(),
  serving: Serving,
  hostnameCheck: HostnameCheck.optional(),
  /** Labels such as "v12": what is served, what state describes, and what state was compared with. */
  versions: z.object({
    served: z.string().optional(),
    state: z.string().optional(),
    compared: z.string().optional(),
    /** A version whose content state holds, although it asks for another to be served. */
    setAside: z.string().optional(),
  }),
  /** What the served version's author wrote on it. */
  authorsNote: z.object({ note: z.string(), by: z.string().optional() }).optional(),
  stages: z.array(Stage).optional(),
  diagram: Diagram.optional(),
  pools: z.array(Pool).optional(),
  /** Worth knowing but not drift: drafts, a moved version number, cosmetic changes. */
  notes: z.array(z.string()),
  resources: z.array(ResourceReport),
  unmanagedParts: z.array(UnmanagedPart).optional(),
  /** Why parts of it could not be read, which may be parts that no resource stands for. */
  unread: z.array(z.string()).optional(),
  offers: z.array(Offer),
  /** The differences and findings that no repair can end, each with why and what to do instead. */
  unrepairable: z.array(z.object({ subject: z.string(), reason: z.string() })).optional(),
  /** The subjects that a hold covers. */
  held: z.array(z.string()).optional(),
  firstChecks: FirstChecks.optional(),
});
export type ServiceReport = z.infer<typeof ServiceReport>;

export type Labelling = Pick<ServiceReport, 'labels' | 'copyLabels' | 'needsUnlimitedRole' | 'isUntrusted'>;

/** Something in an account that no state manages. */
export const Unmanaged = ServiceRef.extend({
  name: z.string(),
  serving: Serving,
  /** What importing it needs, where its id does not say: which of its CDN's kinds it is, or the id in full. */
  kind: z.string().optional(),
  fullId: z.string().optional(),
  /** Why little is known of it. Its id may then be empty. */
  note: z.string().optional(),
});
export type Unmanaged = z.infer<typeof Unmanaged>;

import { z } from 'zod';
import { Path } from '../value/value.ts';

/** `changed`: a held value moved. `resolved`: nothing that it held is open any more. `closed`: its request was, unmerged. */
export const HoldEnding = z.enum(['expired', 'changed', 'resolved', 'released', 'closed']);
export type HoldEnding = z.infer<typeof HoldEnding>;

/** "This is deliberate for now." What it covers stays visible, notifies nobody and is left out of every repair. */
export const Hold = z.object({
  id: z.string(),
  /** A glob of a service's name, id or key. */
  service: z.string(),
  /** Globs, segment by segment. It covers all below it, so an empty one covers the whole service. */
  path: Path,
  /** Set when it was placed on episodes: the worst of them. Only such a hold can cover a critical episode. */
  subject: z.string().optional(),
  /** The subjects of the rest, where it was placed on several. */
  others: z.array(z.string()).optional(),
  /** Of a hold on several: what was critical then, or behind that. It covers nothing else that is critical. */
  outages: z.array(z.string()).optional(),
  /** For a finding, the subjects of the differences behind it. They stay held when a refresh ends the finding. */
  behind: z.array(z.string()).optional(),
  /** That episode was not critical then, so the hold does not cover it once it is. */
  isShortOfOutage: z.boolean().optional(),
  /** The keys of the services that it named when it was placed, under which it is audited. */
  services: z.array(z.string()).optional(),
  /** What it covers, in a few words with no value in them. */
  summary: z.string(),
  owner: z.string(),
  reason: z.string(),
  /** An instant, or until a value changes. */
  until: z.union([z.number(), z.literal('change')]),
  /** For `change`, and for a request: what was open when it was placed, each with a hash of its live value. It covers nothing else. */
  pins: z.array(z.object({ service: z.string(), subject: z.string(), hash: z.string() })).optional(),
  /** The pull request that is its reason. */
  request: z.object({ name: z.string(), url: z.url({ protocol: /^https?$/ }) }).optional(),
  placedAt: z.number(),
  placedBy: z.string(),
  endedAt: z.number().optional(),
  ending: HoldEnding.optional(),
});
export type Hold = z.infer<typeof Hold>;

/** A request's hold that ends as it was meant to is no news. */
export function endedQuietly({ request, ending }: Hold): boolean {
  return request !== undefined && ending === 'resolved';
}

/** For when what it holds has come to have other subjects. */
export function withSubjects(hold: Hold, renamed: (subject: string) => string): Hold {
  return {
    ...hold,
    subject: hold.subject && renamed(hold.subject),
    others: hold.others?.map(renamed),
    outages: hold.outages?.map(renamed),
    behind: hold.behind?.map(renamed),
    pins: hold.pins?.map((pin) => ({ ...pin, subject: renamed(pin.subject) })),
  };
}

/** A service that may be off because an operator said so on the page. */
export const Standby = z.object({ by: z.string(), at: z.number(), reason: z.string() });
export type Standby = z.infer<typeof Standby>;

import type { IncidentName } from '../../../api/demo.ts';

export interface Stop {
  title: string;
  wrong: string;
  missed: string;
  /** What the repair does. The button's words come from the engine, as they change with what it can offer. */
  repair: string;
}

export const STOPS: Record<IncidentName, Stop> = {
  'switched-off': {
    title: 'The shop is switched off',
    wrong: 'Dana renamed the EU shop in Fastly’s console and deactivated it. It has served nothing since.',
    missed:
      'A refresh copies “no active version” into state, so the plan shows the new name and says nothing of the outage.',
    repair: 'It brings back the version last served, so a hotfix survives.',
  },
  'dropped-backend': {
    title: 'A new weight cut off a backend',
    wrong: 'To change a weight, the provider recreated the east backend, which dropped it from its director.',
    missed: 'The plan showed only the weight. The apply succeeded, and state recorded the loss as if it were meant.',
    repair: 'It puts the backend back and keeps the new weight.',
  },
  'lost-rules': {
    title: 'Most of the rules are gone',
    wrong:
      'A template replaced the rule tree on Akamai, and went to production without the streaming or security rules.',
    missed:
      'To a plan the tree is one string. Templated rules print as all removed anyway, so a real loss looks routine.',
    repair: 'It serves the last good version again.',
  },
  'open-default-domain': {
    title: 'The API lost its domain',
    wrong:
      'Marco unlinked the API’s domain in Azure’s portal. The route now answers on the default one, past the firewall.',
    missed:
      'A plan sees changed fields, but not the exposure, nor that Front Door refuses the writes in the wrong order.',
    repair: 'It links the domain and closes the default one, in one pass.',
  },
};

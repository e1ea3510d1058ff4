import { siteTree } from '../../../mocks/akamai/trees.ts';
import { createAkamaiWorld, environmentOf, loseRules, shortenTtl } from '../../providers/akamai/world.ts';
import { type Cdn, flatten, pathsThatDiffer, type Scenario } from '../harness/scenario.ts';

function contentOf({ account, id }, number: number) {
  const { rules, hostnames } = account.version(id, number);
  return flatten({ rules, hostnames: Object.fromEntries(hostnames.map((one) => [one.cnameFrom, one])) });
}

const comment = (comments: string) => ({ rules: (root) => void Object.assign(root, { comments }) });

const cdn: Cdn = {
  name: 'Akamai',
  simulator: ({ akamai }) => akamai,
  environment: ({ akamai }, url) => environmentOf(akamai.credentials, { DRIFTLINE_AKAMAI_URL: url }),
  served(world) {
    const active = world.account.activeVersion(world.id);
    return active ? contentOf(world, active) : {};
  },
  activations: (world) =>
    world.account.activations(world.id).map(({ type, version, network }) => ({
      get content() {
        return type === 'ACTIVATE' ? contentOf(world, version) : {};
      },
      isStaging: network === 'STAGING',
    })),
  rival({ account, id }) {
    account.finishActivations(id);
    account.change(id, comment('Hotfix'), ['PRODUCTION']);
  },
  editDraft({ account, id }) {
    const latest = account.latestVersion(id);
    if (!account.activations(id).some(({ version }) => version === latest))
      account.edit(id, latest, comment('Unfinished'));
  },
};

function after(drift) {
  return async () => {
    const rules = siteTree();
    // Comparing trees is most of what a run costs, and a few rules do as well as many.
    rules.children.splice(2);
    const world = await createAkamaiWorld({ property: { rules }, settings: { activationMs: 4000 } });
    drift(world);
    return world;
  };
}

const changed = (edit) => after(({ account, id }) => account.change(id, edit));
const serves = (version: number) => (world) =>
  pathsThatDiffer(cdn.served(world), contentOf(world, version)).length === 0;

export const AKAMAI = {
  reactivate: {
    name: 'Reactivate',
    cdn,
    createWorld: after(({ account, id }) => account.deactivate(id)),
    offer: 'reactivate',
    isDone: serves(1),
  },
  fallback: { name: 'Fast fallback', cdn, createWorld: changed(loseRules), offer: 'fast-fallback', isDone: serves(1) },
  good: {
    name: 'Activate the last good version',
    cdn,
    createWorld: changed(loseRules),
    offer: 'activate-good',
    isDone: serves(1),
  },
  rules: {
    name: 'Restore rules',
    cdn,
    createWorld: changed(shortenTtl),
    offer: 'restore-rules',
    makesDraft: true,
    isDone: serves(1),
  },
  hostnames: {
    name: 'Restore hostnames',
    cdn,
    createWorld: changed({ hostnames: ['www.example.com'] }),
    offer: 'restore-hostnames',
    makesDraft: true,
    isDone: serves(1),
  },
  undo: {
    name: 'Undo',
    cdn,
    createWorld: changed(shortenTtl),
    offer: 'restore-rules',
    isUndo: true,
    isDone: serves(2),
  },
} satisfies Record<string, Scenario>;

import { securityResources } from '../../mocks/akamai/appsec/terraform.ts';
import { arrange, slowPostOff, sqlToAlert } from '../providers/akamai/appsec.ts';
import { createAkamaiWorld, environmentOf } from '../providers/akamai/world.ts';
import { survivesEveryFault } from './harness/runs.ts';
import { type Cdn, flatten, type Scenario } from './harness/scenario.ts';

const cdn: Cdn = {
  name: 'Akamai',
  simulator: ({ akamai }) => akamai,
  environment: ({ akamai }, url) => environmentOf(akamai.credentials, { DRIFTLINE_AKAMAI_URL: url }),
  served: ({ security, config }) => flatten(security.content(config, security.active(config).version)),
  activations: ({ security, config }) =>
    security.config(config).activations.map(({ version }) => ({ content: flatten(security.content(config, version)) })),
  rival({ security, config }) {
    security.finishActivations(config);
    security.activate(config, security.draft(config, slowPostOff, { from: security.active(config).version }));
  },
};

async function createWorld() {
  const world = await createAkamaiWorld({ settings: { activationMs: 8000 } });
  const { security, config, unit } = arrange(world);
  world.writeState(securityResources(security, config).filter(({ type }) => /activations|attack_group/.test(type)));
  security.change(config, sqlToAlert);
  Object.assign(world.service, { id: unit });
  return Object.assign(world, { security, config });
}

const serves =
  (version: number) =>
  ({ security, config }) =>
    security.active(config).version === version;

const good: Scenario = {
  name: "Activate a security configuration's good version",
  cdn,
  createWorld,
  offer: 'activate-good',
  isDone: serves(1),
};

survivesEveryFault([good, { ...good, name: 'Undo that', isUndo: true, isDone: serves(2) }]);

import { findBehavior, findRule, pathIs, type Rule, removeRule, responseHeader, rule } from '../akamai/trees.ts';
import { about, at, type ScriptEntry } from './script.ts';
import type { Streams } from './streams.ts';

/** The last 24 hours on Akamai. Nobody touches the third region. */
export function streamsStory(streams: Streams): ScriptEntry[] {
  return [
    ...about('akamai', streams.idOf('us'), tunedByHand(streams)),
    ...about('akamai', streams.idOf('eu'), lostRules(streams)),
  ];
}

/** A served change that never reached the code, and on top of it a draft that nobody is served by. */
function tunedByHand(streams: Streams): ScriptEntry[] {
  const { account } = streams;
  const id = streams.idOf('us');
  const tune = (tree: Rule): void => {
    findBehavior(findRule(tree, 'Streaming', 'Manifests'), 'caching').options.ttl = '30s';
    tree.children.unshift(removeRule(tree, 'API'));
  };
  const experiment = rule('Beta player', {
    criteria: [pathIs('/beta/*')],
    behaviors: [responseHeader('X-Robots-Tag', 'noindex')],
  });
  return [
    at(7, 30, () => account.as('priya').change(id, { note: 'INC-403 ease the load on the packager', rules: tune })),
    at(2, 15, () =>
      account
        .as('marco')
        .draft(id, { note: 'Beta player, not ready', rules: (tree) => tree.children.push(experiment) }),
    ),
  ];
}

/** The origin and the CP code survive, so Akamai activates it without complaint. Fast fallback lasts an hour. */
function lostRules(streams: Streams): ScriptEntry[] {
  const id = streams.idOf('eu');
  const rules = (tree: Rule): void => {
    tree.children = [findRule(tree, 'Performance'), findRule(tree, 'Shared settings')];
  };
  return [
    at(0, 40, () =>
      streams.account.as('dana').change(id, { note: 'INC-412 import the performance template', rules }, ['PRODUCTION']),
    ),
  ];
}

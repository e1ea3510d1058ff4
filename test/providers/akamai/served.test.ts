// A difference names a rule as state does. The Configuration view must mark it where live has it.
import { expect, test } from 'vitest';
import { behavior, rule } from '../../../mocks/akamai/trees.ts';
import { pathOf, treeOf } from '../../../src/app/features/service/configuration/tree.ts';
import { akamai } from '../../contract/cdns/akamai.ts';

const header = (name) => behavior('modifyOutgoingResponseHeader', { action: 'ADD', customHeaderName: name });
const video = () => ({ ...rule('Video'), behaviors: [behavior('caching', { ttl: '1d' }), header('A'), header('B')] });
const everyNode = (node) => [node, ...node.children.flatMap(everyNode)];

/** Each mark, with whether live has something at its place. */
async function marksAfter(edit) {
  const world = await akamai.createWorld({});
  world.account.change(world.id, { rules: (root) => void root.children.push(rule('Other'), video()) });
  world.writeState(world.resources());
  await world.scan();
  world.account.change(world.id, { rules: (root) => void edit(root.children.at(-1), root) });
  await world.scan();
  const { resources } = await world.engine.views.served(world.service);
  return everyNode(treeOf(resources[0])).flatMap((node) =>
    (node.marks ?? []).map(
      ({ difference }) => `${difference.kind} ${pathOf(node).slice(1).join('/')} ${node.value !== undefined}`,
    ),
  );
}

test('a renamed rule', async () => {
  const marks = await marksAfter((video) => Object.assign(video, { name: 'Clips' }));
  expect(marks).toEqual(['changed Clips/name true']);
});

test('a rule that was moved under another, and edited', async () => {
  const marks = await marksAfter((video, { children }) => {
    video.behaviors[0].options.ttl = '0s';
    children.pop();
    children.at(-1).children = [video];
  });
  expect(marks).toEqual(['moved Other/Video true', 'changed Other/Video/behaviors/caching/ttl true']);
});

test('a removed behavior is not taken for the namesake that now has its key', async () => {
  const marks = await marksAfter((video) => video.behaviors.splice(1, 1));
  expect(marks).toEqual(['removed Video/behaviors/modifyOutgoingResponseHeader false']);
});

// A difference, a hazard and an alert name the line of code where the value is written.
import { expect } from 'vitest';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { jsonReview } from '../../src/cli/output/json-review.ts';
import { markdownReport } from '../../src/cli/output/markdown-report.ts';
import { markdownReview } from '../../src/cli/output/markdown-review.ts';
import { textReport } from '../../src/cli/output/text-report.ts';
import { textReview } from '../../src/cli/output/text-review.ts';
import { pagerDutyCall } from '../../src/engine/notify/formats/pagerduty.ts';
import { slackBody } from '../../src/engine/notify/formats/slack.ts';
import { teamsBody } from '../../src/engine/notify/formats/teams.ts';
import { check } from '../../src/engine/scan/check.ts';
import { bytesOf, connectedTo, review } from '../support/review.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';
import { subjectAt } from './repairing.ts';
import { codeFor, withCode } from './with-code.ts';

async function drifted(createWorld) {
  const world = withCode(withChannels(await createWorld()));
  const before = world.origin.get();
  await world.scan();
  world.messages();
  world.origin.set('hotfix.example.net');
  const view = await world.scan();
  return { world, before, view, location: view.locations[subjectAt(view, world.origin.path)] };
}

onEveryCdn('a difference links to its line, which moves without changing the report', async (createWorld) => {
  const { world, before, view, location } = await drifted(createWorld);
  expect(world.lineAt(location)).toContain(before);
  expect(location.url).toBe(`https://git.invalid/main.tf#L${location.line}`);

  world.commit(`\n\n${world.repository.files['main.tf']}`);
  const later = await world.scan();
  expect([later.locations[subjectAt(later, world.origin.path)].line, later.report]).toEqual([
    location.line + 2,
    view.report,
  ]);
});

onEveryCdn('a replica that does not scan links to the same line', async (createWorld) => {
  const { world, view } = await drifted(createWorld);
  await world.engine.leaderStatus.post();
  world.restart();
  await world.engine.leaderStatus.read();
  await world.engine.codeStore.refresh();
  expect((await world.view()).locations).toEqual(view.locations);
});

onEveryCdn('an alert links to the line in every format', async (createWorld) => {
  const { world, location } = await drifted(createWorld);
  const [message] = world.messages();
  expect(message.changes[0].location).toEqual(location);
  expect(message.lines.join()).toContain(`main.tf:${location.line}`);

  const envelope = { message: { ...message, at: 0, page: '/' }, link: 'https://driftline.invalid', sentAt: 0 };
  const text = `Open main.tf:${location.line}`;
  expect(slackBody(envelope).blocks.at(-1).text.text).toContain(`<${location.url}|${text}>`);
  expect(teamsBody(envelope).attachments[0].content.actions[1]).toMatchObject({ title: text, url: location.url });
  expect(JSON.parse(pagerDutyCall('https://pager.invalid', 'key', envelope).body).links[1]).toEqual({
    href: location.url,
    text,
  });
});

onEveryCdn('check names the line in every format, and what the code has', async (createWorld) => {
  const { world, location } = await drifted(createWorld);
  world.commit(codeFor(world.resources()));
  const result = await check(world.options, () => true);
  const [difference] = JSON.parse(jsonReport(result)).resources.flatMap(({ differences }) => differences);

  expect(difference).toMatchObject({ location, declared: { value: 'hotfix.example.net' } });
  expect(textReport(result)).toContain(`(the code has the live value) · main.tf:${location.line}`);
  expect(markdownReport(result)).toContain(`[\`main.tf:${location.line}\`](<${location.url}>)`);
});

/** A plan that would replace a hotfix with a third value, from code whose lines have all moved. */
async function planned(createWorld) {
  const { world, before } = await drifted(createWorld);
  const live = world.resources();
  const after = JSON.parse(JSON.stringify(live).replaceAll('hotfix.example.net', before));
  const stored = JSON.parse(world.states[0].text).resources;
  return { world, before, after, live, plan: planDocument(live, after, { stored }) };
}

onEveryCdn('a hazard names its line in the working copy, in every format', async (createWorld) => {
  const { world, before, plan } = await planned(createWorld);
  const result = await review(plan, {
    ...connectedTo(world),
    sources: world.options.sources,
    code: world.options.code,
    isWorkingCopy: true,
  });
  const [{ location }] = result.hazards;

  expect(world.lineAt(location)).toContain(before);
  for (const format of [textReview, markdownReview]) expect(format(result)).toContain(`main.tf:${location.line}`);
  expect(JSON.parse(jsonReview(result)).hazards[0].location).toEqual(location);
});

onEveryCdn('the dashboard links a hazard only to code that asks for what the plan does', async (createWorld) => {
  const { world, before, live, plan } = await planned(createWorld);
  const hazards = async () => (await world.engine.reviews.submit('pr-1', bytesOf(plan), 'ci')).review.hazards;
  expect(world.lineAt((await hazards())[0].location)).toContain(before);

  const kept = codeFor(live);
  for (const base of [kept, kept.replaceAll('hotfix.example.net', `\${data.other_host.it.name}`)]) {
    world.commit(base);
    await world.engine.codeStore.refresh();
    expect((await hazards()).map(({ location }) => location)).toEqual([undefined]);
  }
});

// A real provider's state and its repository, against edits in the console.
import { describe, expect, test } from 'vitest';
import { describeKeeping } from '../../../src/cli/keep/wording.ts';
import { formatPath } from '../../../src/core/diff/difference.ts';
import { subjectOf } from '../../../src/core/diff/keys.ts';
import { codeOfAll } from '../../../src/engine/code/named-code.ts';
import { MemoryRepository } from '../../../src/repositories/memory.ts';
import { filesIn } from '../../support/code.ts';
import { CORPUS, corpusJson } from '../../support/files.ts';
import { createWorld } from '../../support/world.ts';

const ESTATE = 'fastly/real-provider/estate';
const VARIABLES = 'envs/prod/terraform.tfvars';

async function estate(editVariables = (text) => text) {
  const live = corpusJson(`${ESTATE}/console-edits/live.json`);
  const fetch = async ({ url }) => {
    const { pathname, search } = new URL(url);
    const { status = 403, body = {} } = live[`GET ${pathname}${search}`] ?? live[`GET ${pathname}`] ?? {};
    return Response.json(body, { status });
  };
  const world = await createWorld();
  const repository = new MemoryRepository(filesIn(`${CORPUS}/${ESTATE}/code`));
  repository.commit({ [VARIABLES]: editVariables(repository.files[VARIABLES]) });
  world.restart({ transport: { fetch, clock: world.clock }, code: [codeOfAll(repository, { module: 'envs/prod' })] });
  world.states[0].text = JSON.stringify(corpusJson(`${ESTATE}/console-edits/terraform.tfstate`));
  await world.engine.scanner.refresh();
  const { report } = (await world.store.services.all()).find(({ report }) => report.name === 'shop-prod');
  return { report, files: repository.files, view: (subjects) => world.engine.code.view(report, { subjects }) };
}

describe.skipIf(!CORPUS)("the estate's console edits", () => {
  test('each gives the lines that a person would write, or the reason and the line', async () => {
    const { report, files, view } = await estate();
    const outcomes = {};
    for (const { key, differences } of report.resources)
      for (const one of differences) {
        const { patch, snippets } = await view([subjectOf(key, one)]);
        const added = patch?.files.map(({ path, diff }) => [path, ...diff.match(/(?<=^\+ +)\S.*/gm)].join(': '));
        const reasons = snippets.flatMap(({ reasons }) => reasons);
        const why = reasons.map(({ reason, location: { file, line }, instances }) => [
          instances?.map((address) => address.split('.').slice(0, 2).join('.')).join() ?? reason,
          files[file].split('\n')[line - 1].trim().replace(/ +/g, ' '),
        ]);
        outcomes[formatPath(one.path)] = [...(added ?? []), ...why.flat()];
      }

    const inVariables = (text) => [
      expect.stringMatching(new RegExp(`^envs/prod/terraform.tfvars: [^:]*${text}[^:]*$`)),
    ];
    const shared = (line) => ['module.site["blog"]', expect.stringContaining(line)];
    expect(outcomes).toEqual({
      default_ttl: inVariables('ttl       = 30'),
      'backend › west › weight': inVariables('"west.origin.example.com", weight = 5 '),
      'items › /sale': inVariables('"/sale" = "/black-friday"'),
      'entry › 203.0.113.99': [expect.stringContaining('comment'), 'dynamic "entry" {'],
      'logging_datadog › dd › token': [expect.stringContaining('secret'), expect.stringContaining('default')],
      content: shared('content = "# nothing'),
      'product_enablement › brotli_compression': shared('brotli_compression = true'),
      'backend › west › first_byte_timeout': shared('content {'),
      'rate_limiter › login › rps_limit': shared('rps_limit = 100'),
      'header › HSTS': shared('header {'),
      'vcl › security › content': shared('sub security_recv {'),
      'condition › bad bot': shared('resource "fastly_service_vcl"'),
      'response_object › deny': shared('resource "fastly_service_vcl"'),
      'logging_syslog › debug': shared('resource "fastly_service_vcl"'),
    });
  });

  test('a reason is given once, with the instances and each field that it holds for', async () => {
    const text = describeKeeping(await (await estate()).view(), true);
    const [, service] = text.split('By hand: module.site["shop"].fastly_service_vcl.this');
    expect(service.match(/would change too.*blog/g)).toHaveLength(1);
    expect(service).toMatch(/ {4}header › HSTS · modules\/site\/main\.tf:\d+\n/);
  });

  test('with no other site in the module, the rest is patched where it is written', async () => {
    const { view } = await estate((text) => text.replace(/ {2}blog = \{[\s\S]*?\n {2}\}\n/, ''));
    const { patch, snippets } = await view();
    expect(patch.files.map(({ path }) => path).sort()).toEqual([
      'envs/prod/terraform.tfvars',
      'modules/site/main.tf',
      'modules/site/vcl/security.vcl',
    ]);
    expect(patch.files.map(({ diff }) => diff).join('')).toContain('"req.http.Fastly-Client-IP"');
    expect(snippets.flatMap(({ reasons }) => reasons.flatMap(({ instances = [] }) => instances))).toEqual([]);
    expect(
      snippets.flatMap(({ reasons }) => reasons.flatMap(({ subjects }) => JSON.parse(subjects[0]).at(-1))),
    ).toEqual(['first_byte_timeout', 'token']);
  });
});

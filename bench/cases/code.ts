import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryTree } from '../../src/core/code/memory-tree.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { atMost, type Figure, inTurn, median, msFor, noted } from '../rig/figures.ts';

const ROOT = `
variable "sites" { type = map(object({ domains = list(string), weights = map(number), ttl = optional(number, 60) })) }
module "site" {
  source   = "./site"
  for_each = var.sites
  name     = each.key
  site     = each.value
}
resource "fastly_alert" "errors" {
  for_each   = var.sites
  service_id = module.site[each.key].id
}
`;

const SITE = `
variable "name" { type = string }
variable "site" {}
resource "fastly_service_vcl" "this" {
  name        = "\${var.name}-prod"
  default_ttl = var.site.ttl
  dynamic "domain" {
    for_each = toset(var.site.domains)
    content { name = domain.value }
  }
  dynamic "backend" {
    for_each = var.site.weights
    content {
      name    = backend.key
      address = format("%s.%s.example.net", backend.key, var.name)
      weight  = backend.value
    }
  }
  vcl { content = templatefile("\${path.module}/main.vcl", { name = var.name }) }
${Array.from({ length: 15 }, (_, index) => `  header {\n    name = "h${index}"\n    action = "set"\n    type = "response"\n    priority = ${index}\n  }`).join('\n')}
}
output "id" { value = fastly_service_vcl.this.id }
`;

export async function code(): Promise<Figure[]> {
  const [small, large] = [await measure(1000), await measure(5000)];
  return [
    atMost(1000, '1,000 instances of a module: parsed, evaluated and each traced', small.ms, 'ms'),
    noted('The longest wait of another request', small.wait, 'ms'),
    noted('5,000 instances', large.ms, 'ms'),
    noted('The longest wait of another request', large.wait, 'ms'),
  ];
}

async function measure(count: number): Promise<{ ms: number; wait: number }> {
  const names = Array.from({ length: count }, (_, index) => `site-${index}`);
  const sites = names.map(
    (name) =>
      `  ${name} = {\n    domains = ["${name}.example.com", "www.${name}.example.com"]\n    weights = { east = 100, west = 60 }\n  }\n`,
  );
  const tree = memoryTree({
    'main.tf': ROOT,
    'terraform.tfvars': `sites = {\n${sites.join('')}}\n`,
    'site/main.tf': SITE,
    'site/main.vcl': `# \${name}\n${'set req.http.X-Example = "a line of VCL";\n'.repeat(200)}`,
  });
  const traceAll = async (): Promise<void> => {
    const loaded = await loadCode(tree, { module: '.', varFiles: [] });
    for (const [index, name] of names.entries()) {
      const address = `module.site["${name}"].fastly_service_vcl.this`;
      const line = loaded.locate(address, ['backend', { having: { name: 'west' } }, 'weight'])?.line;
      if (line !== 4 + index * 4) throw new Error(`The weight of ${name} was traced to line ${line}.`);
    }
  };
  const rounds = await inTurn(5, async () => {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    const ms = await msFor(traceAll);
    await sleep(2);
    delay.disable();
    return { ms, wait: delay.max / 1e6 };
  });
  return { ms: median(rounds.map(({ ms }) => ms)), wait: median(rounds.map(({ wait }) => wait)) };
}

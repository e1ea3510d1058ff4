// A repository whose every resource is a `terraform_data`, so that Terraform can plan it without a provider.
// integration/terraform-code.test.ts records what it plans, and terraform-code.test.ts holds the evaluator to that.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are HCL's templates.

/** One a line, with `⏎` for a line's end and `§` for a dollar sign. */
const linesOf = (text: TemplateStringsArray): string[] =>
  text.raw
    .join('')
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('§', '$'));

const KNOWN = linesOf`
1 + 2 * 3 - 4 / 2
10 - 3 - 2
-7 % 3
-local.site.port + 1
1 + local.site.port * 2
"2" + 1
1e3 + 1.5E2
0.25
-0.1
1 < 2 == true
!true || !false && true
1 == "1"
null == null
local.site == null
[1] == [2]
local.none != null && local.none.on
local.none == null || local.none.on
true ? 1 : false ? 2 : 3
false ? 1 : false ? 2 : 3
true ? false ? 1 : 2 : 3
true ? 1 : "a"
true ? 1 : local.site.missing
"true" ? 1 : 2
null ? 1 : 2
local.site.missing
local.site["port"]
local.site.hosts.1
local.site.hosts["1"]
local.site.hosts[2]
local.site.hosts[-1]
toset(["a"])[0]
local.origins[*].name
local.origins.*.name
local.origins[*].tags[0]
local.origins.*.tags[0]
local.origins[*].tags[*]
local.site[*].port
local.none[*]
{ a = 1, "b c" = 2, (local.site.name) = 3, 4 = 5, "§{local.site.port}x" : 6 }
{ a = 1, a = 2 }
{ true = 1, null = 2 }
{⏎ a = local.site.name # note⏎ (local.site.name) = 2, /* note */ c = [⏎1, // note⏎]⏎}
{ __proto__ = 1, constructor = 2 }
lookup({}, "constructor", "none")
[local.site.missing]
[for k, v in { b = 1, a = 2, B = 3, "😀" = 4, "～" = 5 } : "§{k}§{v}"]
[for i, v in ["x", "y"] : i if v != "x"]
[for k, v in toset(["b", "a"]) : k]
{ for o in local.origins : o.name => o.weight }
{ for o in local.origins : "all" => o.name... }
{ for o in local.origins : "all" => o.name }
[for o in local.origins : o.missing]
[for o in null : o]
[for local in [{ site = 1 }] : local.site]
"a\tb\n\"c\"\\ \u00e9 \U0001F600 é e\u0301"
"  # not a comment /* nor this */  "
" "
"§§{a} %%{b} §§§{c} § % §§ 100%"
"\\§{local.site.name}\\n"
"§{local.site.port}"
"§{local.site.hosts}"
" §{local.site.port} §{true} "
"a§{null}"
"a§{local.site.hosts}"
"a  §{~ "b" ~}  c"
"§{"§{"a"}b"}c"
"%{ if local.site.port > 1 }big%{ else }small%{ endif }"
"%{ if false }a%{ endif }"
"%{ for i, h in local.site.hosts }%{ if i > 0 }, %{ endif }§{h}%{ endfor }"
<<EOT⏎EOT⏎
<<EOT⏎EOT§{1}⏎EOT⏎
<<EOT⏎  a \n "b"⏎⏎ # c §{local.site.name}⏎EOTX⏎  EOT⏎
<<EOT⏎§{local.site.port}⏎EOT⏎
<<-EOT⏎    a⏎      b §{local.site.name} c⏎⏎  ⏎    §{local.site.port}⏎  EOT⏎
<<-EOT⏎    a⏎§{local.site.port}⏎    EOT⏎
<<-EOT⏎    table {⏎    %{ for h in local.site.hosts ~}⏎      "§{h}",⏎    %{ endfor ~}⏎    }⏎  EOT⏎
<<-EOT⏎    table {⏎    %{~ for h in local.site.hosts ~}⏎      "§{h}",⏎    %{~ endfor ~}⏎    }⏎  EOT⏎
<<EOT⏎a⏎⏎%{~ if true ~}⏎⏎  b⏎%{~ endif }⏎EOT⏎
file("files/windows.vcl")
templatefile("§{path.module}/files/table.tftpl", { hosts = local.site.hosts, name = "é" })
templatefile("files/windows.vcl", { name = "x" })
templatefile("files/bare.tftpl", { value = [1] })
[fileexists("files/bare.tftpl"), fileexists("files/none")]
jsondecode(file("files/rules.json"))
jsonencode({ b = [1, true, null, 1.5], a = "<é>&\u2028\u0001\n", "10" = 1, "9" = 2 })
jsondecode("{\"a\": [1e2, \"\\u00e9§§{x}\"]}")
jsondecode("{a}")
yamldecode(file("files/sites.yaml"))
yamldecode("[a, 1.50, -2, 1.2.3, 10.0.0.0/8, 1d, 12:30, ~, '1', \"on\", {80: x}]")
base64encode("é")
try(local.site.missing, local.none.x, 3)
[can(local.site.port), can(local.site.missing), can(tonumber("x"))]
[lookup(local.site, "port", 1), lookup(local.site, "x", 1), lookup({ a = null }, "a", 1)]
lookup(local.site, "x")
merge({ a = 1, b = 2 }, null, { b = null, c = 3 })
merge([{ a = 1 }, { b = 2 }]...)
merge()
concat(["a"], [], [1, ["b"]])
[keys({ b = 1, a = 2 }), values({ b = 1, a = 2 })]
toset(["b", "a", "b", 10, 9, "B"])
toset([10, 9, 1.5])
toset([true, false])
toset([{ n = "b", w = 1 }, { n = "a b", w = 2 }, { n = "a", w = 9 }, { n = "a", w = 10 }])
tolist([1, "a", true])
tomap({ a = 1, b = "c" })
tomap({ a = { x = 1, y = 1 }, b = { x = "c", y = 2 } })
tomap({ a = { x = 1 }, b = { y = "c" } })
[tostring(1), tostring(null), tonumber("1.50"), tobool("true")]
tobool("yes")
tonumber("")
flatten([["a", ["b"]], [], "c", { d = [1] }, toset(["f", "e"])])
[coalesce(null, "", "a"), coalesce(null, 0), coalesce(1, "a"), coalesce(null, [])]
coalesce("", null)
coalescelist([], ["a"])
compact(["a", "", null, 1])
[contains(["a"], "a"), contains([1], "1"), contains(toset(["a"]), "b")]
distinct(["b", "a", "b", 1, "1"])
[element(["a", "b"], 3), element(["a", "b"], -1), index(["a", "b"], "b")]
element([], 0)
[length([1]), length({ a = 1 }), length("é😀👍🏽"), length("")]
[one([]), one(["a"])]
one(["a", "b"])
[reverse([1, 2]), sort(["b", 10, 9]), slice([1, 2, 3], 1, 2), chunklist([1, 2, 3], 2)]
slice([1], 0, 2)
[alltrue([]), alltrue([true, "false"]), anytrue([false, true])]
zipmap(["a", "b"], [1, "c"])
[setproduct(["b", "a"], [1, 2]), setproduct(toset(["b", "a"]), [2, 1])]
[setunion(["b"], ["a", "b"]), setsubtract(["a", "b"], ["a"]), setintersection([1, 2], ["2", "3"])]
[range(3), range(1, 3), range(3, 0), range(0, 5, 2), range(0)]
range(2000)
[min(2, 1), max([1, 3]...), abs(-1), ceil(1.5), floor(-1.5), sum([1, 2])]
format("%s-%03d|%-4s|%4s|%q|%t|%v|%v|%%", "a", 7, "b", "c", "d\"", true, 1, ["e"])
format("%[2]s %[1]s", "a", "b")
format("%s", "a", "b")
format("%d", 1.5)
format("%s", null)
formatlist("%s.%s", ["a", "b"], "c")
[split(",", "a,,b"), split(",", ""), split("", "é😀"), join("-", ["a", 1], ["b"])]
join("-", ["a", null])
[replace("a.b.c", ".", "§&"), replace("ab", "", "-"), replace("a/b", "/", "-")]
[replace("My Site!!", "/[^a-z0-9]+/", "-"), replace("a.b.", "/\\.§/", ""), replace("www.a", "/^www\\./", "")]
[lower("ÉA"), upper("éß"), title("ab cd-ef g_h éa 1a")]
[trim("?a?b!", "!?"), trim("??", "?"), trimspace(" a\n"), trimprefix("aab", "a"), trimsuffix("abb", "b"), chomp("a\r\n\n")]
[substr("hello", 1, 3), substr("hello", -3, -1), substr("é😀b", 1, 1), substr("a", 5, 1), substr("abc", 1, 0)]
[startswith("ab", "a"), endswith("ab", "a"), strcontains("ab", "b"), indent(2, "a\nb"), basename("a/b/")]
nonsensitive(sensitive("a"))
[var.first, var.second, var.third, var.fourth, var.fifth, var.untouched]
var.typed
var.loose
[local.overridden, var.overridden]
[path.module, path.root, terraform.workspace, module.single.path]
module.keyed
module.counted[*].name
[module.counted[1].name, module.keyed["b"].ttl, length(module.counted)]
module.keyed["z"]
[module.single.name, module.other.name]
[terraform_data.keyed["a"].input, terraform_data.counted[*].input]
{ for key, each in terraform_data.keyed : key => each.input }
`;

/** The evaluator does not claim to know these. */
export const UNKNOWN = linesOf`
0.1 + 0.2
1 / 3
12345678901234567890
tolist(["a"]) == ["a"]
format("%.2f", 1)
replace("ab", "/(a)(b)/", "§2§1")
yamldecode("a: yes")
yamldecode("a: 010")
yamldecode("a: 2020-01-02")
yamldecode("a: &x 1\nb: *x")
md5("a")
`;

export const EXPRESSIONS = [...KNOWN, ...UNKNOWN];
export const ROOT = { module: 'root', varFiles: ['root/named.tfvars'], workspace: 'default' };

/** An expression's own text is its key in the record. */
export function labelOf(address: string): string {
  return EXPRESSIONS[Number(/^terraform_data\.expression_(\d+)$/.exec(address)?.[1])] ?? address;
}

const assigned = (value: string, ...names: string[]): string => names.map((name) => `${name} = "${value}"\n`).join('');
const LAYERS = ['first', 'second', 'third', 'fourth', 'fifth'];

export const FILES: Record<string, string> = {
  'root/expressions.tf': EXPRESSIONS.map(
    (text, index) => `resource "terraform_data" "expression_${index}" {\n  input = try(${text}, "fails")\n}\n`,
  ).join(''),
  'root/main.tf': `
locals {
  site       = { name = "shop", port = 443, hosts = ["a.example", "b.example"] }
  origins    = [{ name = "east", weight = 1, tags = ["x", "y"] }, { name = "west", weight = 2, tags = ["z"] }]
  none       = null
  overridden = "base"
}
${[...LAYERS, 'untouched'].map((name) => `variable "${name}" { default = "default" }`).join('\n')}
variable "overridden" {
  type    = string
  default = 1
}
variable "typed" {
  type = map(object({
    port  = optional(number, 80)
    on    = optional(bool)
    hosts = optional(set(string), [])
    pair  = optional(tuple([string, number]))
    cache = optional(object({ ttl = optional(number, 60) }), {})
  }))
}
variable "loose" { type = map(any) }
module "single" {
  source = "../modules/site"
  name   = "single"
  peer   = module.other.name
}
module "other" {
  source = "../modules/site"
  name   = "other"
  peer   = module.single.name
}
module "keyed" {
  source   = "../modules/site"
  for_each = { a = 5, b = null, "c\\"$\${é}" = "7" }
  name     = each.key
  ttl      = each.value
}
module "counted" {
  source = "../modules/site"
  count  = 2
  name   = count.index
}
resource "terraform_data" "keyed" {
  for_each = toset(["b", "a"])
  input    = "\${each.key}-\${each.value}"
}
resource "terraform_data" "counted" {
  count = "2"
  input = "base"
}
resource "terraform_data" "none" { count = 0 }
`,
  'root/a_override.tf': `
locals { overridden = "a" }
variable "overridden" { default = 2 }
resource "terraform_data" "counted" { input = count.index }
`,
  'root/override.tf': 'locals { overridden = "last" }\n',
  'root/.hidden.tf': 'not HCL',
  'root/terraform.tfvars': `${assigned('tfvars', ...LAYERS)}
typed = {
  bare = {}
  full = { port = "8080", on = "true", hosts = ["b", "a", 1], pair = [1, "2"], cache = { ttl = null }, extra = 1 }
}
loose = { a = 1, b = "c" }
`,
  'root/terraform.tfvars.json': JSON.stringify(Object.fromEntries(LAYERS.slice(1).map((name) => [name, 'json ${x}']))),
  'root/a.auto.tfvars.json': JSON.stringify({ third: 'a', fourth: 'a', fifth: 'a' }),
  'root/b.auto.tfvars': `\uFEFF${assigned('b', 'fourth', 'fifth').replaceAll('\n', '\r\n')}`,
  'root/named.tfvars': 'fifth = "named"',
  'root/unnamed.tfvars': assigned('unnamed', ...LAYERS),
  'root/windows.tf': 'resource "terraform_data" "windows" {\r\n\tinput = <<-EOT\r\n\t\té\r\n\r\n\t\t\tb\r\n\tEOT\r\n}',
  'root/files/windows.vcl': '\uFEFFsub é {\r\n\t"${name}" \\n\r\n}',
  'root/files/table.tftpl': '# ${name} $${x} %%{y}\n%{ for host in hosts ~}\n  "${upper(host)}",\n%{ endfor ~}\n',
  'root/files/sites.yaml':
    '---\nshop: # é\n  port: 443\n  none:\n  ssl: true\n  hosts:\n    - a.example\n  vcl: |\n    a\n     b\n  note: >-\n    c\n    d\n',
  'root/files/bare.tftpl': '${value}',
  'root/files/rules.json': '{\n  "a": [1, -2.5e1, null, {"b": "${c}"}]\n}\n',
  'modules/site/main.tf': `
variable "name" { type = string }
variable "peer" { default = null }
variable "ttl" {
  type     = number
  default  = 60
  nullable = false
}
resource "terraform_data" "this" { input = [var.name, var.peer, var.ttl] }
output "name" { value = var.name }
output "ttl" { value = var.ttl }
output "path" { value = path.module }
`,
};

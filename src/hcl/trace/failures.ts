// What would stop a plan, apart from the resources: outputs, locals, and the validation of variables.
import { attributeIn } from '../evaluate/blocks.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import { asBoolean } from '../evaluate/values.ts';
import type { Range, Syntax } from '../parse/syntax.ts';
import type { ModuleInstance } from './module-instance.ts';

export interface PlanFailure {
  kind: 'reference' | 'validation';
  at: Range;
}

/** Each is under a name that stays the same when its lines move. */
export async function failuresIn(instances: readonly ModuleInstance[]): Promise<Map<string, PlanFailure>> {
  const failures = new Map<string, PlanFailure>();
  for (const instance of instances) {
    const { module, prefix, run } = instance;
    const check = async (name: string, kind: PlanFailure['kind'], at: Syntax | undefined): Promise<void> => {
      if (!at) return;
      const value = await run.settle(() => evaluate(at, instance));
      const fails = value.kind === 'unknown' ? value.isError : kind === 'validation' && asBoolean(value) === false;
      if (fails) failures.set(prefix + name, { kind, at });
    };
    for (const [name, { value }] of module.locals) await check(`local.${name}`, 'reference', value);
    for (const [name, block] of module.blocks) {
      if (block.type === 'output') await check(name, 'reference', attributeIn(block, 'value'));
      const rules = block.body.blocks.filter(({ type }) => block.type === 'variable' && type === 'validation');
      for (const [index, rule] of rules.entries())
        await check(`${name} ${index}`, 'validation', attributeIn(rule, 'condition'));
    }
  }
  return failures;
}

import type { Traced } from '../traced.ts';
import type { Arguments, Definition } from './arguments.ts';

function fold(args: Arguments, values: readonly Traced[], join: (a: number, b: number) => number): Traced {
  return values.length === 0
    ? args.fail()
    : args.result(values.map((value) => args.number(value)).reduce((a, b) => join(a, b)));
}

const LONGEST_RANGE = 1024;

function range(args: Arguments): Traced {
  const numbers = args.values.map((value) => args.number(value));
  if (!numbers.every(Number.isInteger)) args.unsupported('it is a range of fractions');
  const [start = 0, end = 0, step = end < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = Math.ceil((end - start) / step);
  if (!(length >= 0 && length <= LONGEST_RANGE)) args.fail();
  args.spend(length);
  return args.result(Array.from({ length }, (_, index) => args.result(start + index * step)));
}

export const NUMBER_FUNCTIONS: Readonly<Record<string, Definition>> = {
  abs: (args) => args.result(Math.abs(args.number(0))),
  ceil: (args) => args.result(Math.ceil(args.number(0))),
  floor: (args) => args.result(Math.floor(args.number(0))),
  max: (args) => fold(args, args.values, Math.max),
  min: (args) => fold(args, args.values, Math.min),
  range,
  sum: (args) => fold(args, args.items(0), (a, b) => a + b),
};

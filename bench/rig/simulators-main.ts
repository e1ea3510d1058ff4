import { Simulators } from './simulators.ts';

const simulators = new Simulators();

process.on('message', async ([method, args]: [keyof Simulators, unknown[]]) => {
  process.send?.({ answer: await Reflect.apply(simulators[method], simulators, args) });
});
process.on('disconnect', () => process.exit());

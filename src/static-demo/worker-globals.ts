// The simulators route with msw, which refuses to load in a browser without `localStorage`. A worker has none.
// Given one with no methods, msw keeps its cookies in memory.
Object.assign(globalThis, { localStorage: {} });

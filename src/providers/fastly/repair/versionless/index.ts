// Restores what Fastly keeps outside versions. Every write here is live at once.
// A config store and a lone domain are units of their own, with no live service, and are restored the same way.
export { isVersionlessIntent } from './intent.ts';
export { versionlessItems } from './items.ts';
export { versionlessRunner } from './runner.ts';
export { versionlessSteps } from './steps.ts';
export { planVersionlessUndo, type UndoReading, type VersionlessUndo } from './undo.ts';

// The long suites, whole. Every browser test is one of them.
import { runSuites } from './lib/suites.mjs';

runSuites({ vitest: ['--tagsFilter', 'long || scaled'] });

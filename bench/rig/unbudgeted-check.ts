// `driftline check --format json`, but for its waits on the request budget. It prints its peak memory in kilobytes.

import { writeFileSync } from 'node:fs';
import { loadConfiguration } from '../../src/cli/config/files.ts';
import { wire } from '../../src/cli/config/wiring.ts';
import { keepHeapSmall } from '../../src/cli/heap.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { check } from '../../src/engine/scan/check.ts';
import { skippingTransport } from './skipping.ts';

keepHeapSmall();
const result = await check(
  { ...wire(loadConfiguration(undefined), undefined), transport: skippingTransport() },
  () => true,
);
writeFileSync('report.json', jsonReport(result));
console.log(process.resourceUsage().maxRSS);

import { STORES } from '../../providers/fastly/stores.ts';
import { describeFamily } from './suite.ts';

describeFamily("Fastly's stores", STORES);

import { ALERTING } from '../../providers/fastly/alerts.ts';
import { describeFamily } from './suite.ts';

describeFamily("Fastly's alerts", ALERTING);

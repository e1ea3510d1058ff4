import { NGWAF } from '../../providers/fastly/ngwaf.ts';
import { describeFamily } from './suite.ts';

describeFamily("Fastly's Next-Gen WAF", NGWAF);

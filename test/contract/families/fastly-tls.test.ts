import { TLS } from '../../providers/fastly/tls.ts';
import { describeFamily } from './suite.ts';

describeFamily("Fastly's TLS", TLS);

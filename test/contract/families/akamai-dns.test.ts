import { DNS } from '../../providers/akamai/dns.ts';
import { describeFamily } from './suite.ts';

describeFamily('Edge DNS', DNS);

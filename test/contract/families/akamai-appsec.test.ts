import { APPSEC, APPSEC_COMBINED } from '../../providers/akamai/appsec.ts';
import { describeFamily } from './suite.ts';

describeFamily("Akamai's Application Security", APPSEC);
describeFamily("Akamai's Application Security, in its combined types", APPSEC_COMBINED);

import { CLIENT_LISTS, NETWORK_LISTS } from '../../providers/akamai/lists.ts';
import { describeFamily } from './suite.ts';

describeFamily('Network lists', NETWORK_LISTS);
describeFamily('Client lists', CLIENT_LISTS);

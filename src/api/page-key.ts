/**
 * A browser sends a cookie to every port of a host, so without `sign_in` the API also wants a key that only the page's
 * own origin can read. This names the fragment that hands it over, and the header or parameter that sends it back.
 */
export const PAGE_KEY = 'driftline-page-key';

// The one place that knows where the page is served from. Ask when a URL is needed, not while a module loads.

export interface Site {
  /** The path of the folder that holds the public files, with a slash at each end. */
  root: string;
  /** What comes before an API route. */
  api: string;
  /** What comes before a router href. */
  pages: string;
}

let site: Site = { root: '/', api: '/api', pages: '' };

/** The entry calls this before anything renders. */
export function setSite(served: Site): void {
  site = served;
}

/** `path` is a route such as `/fleet`. */
export function apiUrl(path: string): string {
  return site.api + path;
}

/** `file` is the name of a file in `public`, such as `favicon.svg`. */
export function publicUrl(file: string): string {
  return site.root + file.replace(/^\//, '');
}

/** An absolute link to a router href such as `/holds?hours=24`, for the clipboard. */
export function pageUrl(href: string): string {
  return location.origin + site.pages + href;
}

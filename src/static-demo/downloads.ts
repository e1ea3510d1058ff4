import { saveFile } from '../app/lib/save-file.ts';

/** A download link goes to the host, past the service worker. So links to the API are fetched, and saved from memory. */
export function saveDownloads(api: string): void {
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>('a[download]') : null;
    if (!link?.href.startsWith(`${location.origin}${api}/`)) return;
    event.preventDefault();
    save(link.href).catch((error: unknown) => alert(`The file could not be exported. ${error}`));
  });
}

async function save(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  const name = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? '';
  saveFile(name, await response.blob());
}

/** A gzipped tar of these files, with only the header fields that say what each is. */
async function archiveOf(files: Readonly<Record<string, string>>): Promise<Blob> {
  const entries = Object.entries(files).map(([path, content]) => {
    const size = new Blob([content]).size;
    const header = (path.padEnd(124, '\0') + size.toString(8).padStart(11, '0')).padEnd(512, '\0');
    return header + content + '\0'.repeat(Math.ceil(size / 512) * 512 - size);
  });
  const tar = new Blob([...entries, '\0'.repeat(1024)]);
  return new Response(tar.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

export const PACKAGE_FILES = {
  'app/fastly.toml': 'name = "app"\nauthors = ["ana@example.com"]\nlanguage = "rust"\n',
  'app/bin/main.wasm': 'code',
};

export async function uploadOf(files: Readonly<Record<string, string>> | Blob = PACKAGE_FILES): Promise<FormData> {
  const form = new FormData();
  form.set('package', files instanceof Blob ? files : await archiveOf(files), 'app.tar.gz');
  return form;
}

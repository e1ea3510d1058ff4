const HEAD_BYTES = 65_536;
/** A binary saved plan is a zip archive. Review says how to convert it. */
const ZIP = 'PK\x03\x04';
/** What each kind of file has near its start. A plan's variables come first, and can be long. */
const TELLING_KEY =
  /"(?:(variables|planned_values|resource_changes|applyable|steps|changeSummary)|values|lineage|resources|deployment|checkpoint)"\s*:/;

/** A guess from its first bytes, to choose which dialog opens. The server decides what the file is. */
export async function looksLikePlan(file: Blob): Promise<boolean> {
  // The upload says why a file cannot be read.
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => '');
  return head.startsWith(ZIP) || TELLING_KEY.exec(head)?.[1] !== undefined;
}

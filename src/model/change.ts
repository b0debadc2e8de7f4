/** One file of a diff. */
export interface FileChange {
  path: string;
  /** Set when the file was renamed. */
  oldPath?: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Judged by content, never by attributes. */
  kind: 'text' | 'binary' | 'submodule';
  /** The file's part of the unified diff, headers included; for a binary file, only the headers. */
  patch: string;
  /** The patch shows UTF-16 as text, so git cannot apply it. */
  decoded?: boolean;
}

/** Reads one version of a project's files, by their path from its root, with forward slashes. */
export type ReadFile = (path: string) => Promise<string | undefined>;

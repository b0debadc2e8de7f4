import type { ReadFile } from '../../model/change.js';
import type { Gate } from '../../model/settings.js';

/** One version of a project. */
export interface Source {
  /** The user's checkout, whose installed tools count. */
  checkout: string;
  /** The root is `.`. */
  namesIn: (folder: string) => Promise<readonly string[]>;
  /** Those of the paths that exist, at the cost of one look. */
  existing: (paths: readonly string[]) => Promise<string[]>;
  read: ReadFile;
}

/** Why a check cannot run here. */
export interface Obstacle {
  type: 'publishes' | 'secret' | 'service' | 'not-installed' | 'ci-only';
  /** Follows the check's name: "needs the secret API_KEY". */
  why: string;
  /** It checks the code itself, and the user could make it run, so an approval without it waits for Accept. */
  holds?: boolean;
}

/** Something that the project checks. It becomes a gate, unless another does the same or it cannot run here. */
export interface Check {
  name: string;
  kind: Gate['kind'];
  /** Where `line` runs, from the repository's root. */
  folder: string;
  line: string;
  foundIn: string;
  /** Absent unless the user gave it. */
  source?: Gate['source'];
  /** What CI calls the step. */
  title?: string | undefined;
  /** `inferred`: the project has the tool's settings or manifest, but does not say that it runs this. */
  basis: 'ci' | 'script' | 'inferred';
  /** The checks whose files it uses. Where that is not known, it waits for the builds. */
  needs?: Check[] | undefined;
  obstacle?: Obstacle | undefined;
}

/** One folder of a project. `read` takes paths from that folder, and costs nothing for a file that is not there. */
export interface Folder {
  names: readonly string[];
  read: ReadFile;
}

/** A check that an ecosystem finds in a folder. Its kind follows from its name. */
export interface Found extends Pick<Check, 'name' | 'line' | 'foundIn'> {
  isScript?: boolean;
}

export interface Ecosystem {
  /** The files that make a folder a project of this kind. */
  manifest: RegExp;
  checks: (folder: Folder & Pick<Source, 'namesIn'>) => Found[] | Promise<Found[]>;
}

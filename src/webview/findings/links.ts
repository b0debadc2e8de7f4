// Where the link of each finding leads. Fixes and the user's edits move a finding's line.
import { createContext } from 'preact';
import { useCallback, useContext, useState } from 'preact/hooks';
import { placeOf, type Finding } from '../../model/finding.js';
import type { Place } from '../../model/page-messages.js';
import { useMessages } from '../host.js';

export const Links = createContext<readonly Place[]>([]);

export function useLinks(): readonly Place[] {
  const [places, setPlaces] = useState<readonly Place[]>([]);
  useMessages(useCallback((message) => message.type === 'links' && setPlaces(message.places), []));
  return places;
}

/** Such as "src/mean.js:6". */
export function usePlaceOf(finding: Finding): string {
  const now = useContext(Links).find((place) => place.finding === finding.id);
  return placeOf(now ? { file: now.file, line: finding.line && now.line } : finding);
}

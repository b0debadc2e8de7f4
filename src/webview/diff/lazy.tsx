import type { ComponentChildren, TargetedFocusEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const waiting = new WeakMap<Element, () => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) waiting.get(target)?.();
  },
  // Without a root, the margin would not count inside a frame.
  { root: document, rootMargin: '1200px 0px' },
);

const TAB_STOPS = ':is(button, input, textarea, [tabindex]):not([tabindex="-1"])';

interface Props {
  /** About how many lines of the diff high it will be. */
  lines: number;
  eager: boolean;
  id?: string;
  /** It holds buttons or boxes, so Tab must not pass over it while it is not drawn. */
  isTabStop?: boolean;
  draw: () => ComponentChildren;
}

/** Holds the place of a part of a large diff, and draws it when the user comes near. */
export function Lazy({ lines, eager, id, isTabStop, draw }: Props) {
  const [near, setNear] = useState(eager);
  const holder = useRef<HTMLDivElement>(null);
  const drawn = near || eager;
  useLayoutEffect(() => {
    const element = holder.current;
    if (near || !element) return undefined;
    waiting.set(element, () => setNear(true));
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [near]);

  const tabbedTo = useRef<'first' | 'last'>(undefined);
  useLayoutEffect(() => {
    if (!drawn || !tabbedTo.current) return;
    const stops = [...(holder.current?.querySelectorAll<HTMLElement>(TAB_STOPS) ?? [])];
    stops.at(tabbedTo.current === 'first' ? 0 : -1)?.focus();
    tabbedTo.current = undefined;
  }, [drawn]);
  function onFocus({ currentTarget, relatedTarget }: TargetedFocusEvent<HTMLDivElement>) {
    const comesFromBelow =
      relatedTarget instanceof Node &&
      currentTarget.compareDocumentPosition(relatedTarget) & Node.DOCUMENT_POSITION_FOLLOWING;
    tabbedTo.current = comesFromBelow ? 'last' : 'first';
    setNear(true);
  }

  const standsIn = isTabStop && !drawn;
  return (
    <div
      ref={holder}
      id={id}
      tabIndex={standsIn ? 0 : id === undefined ? undefined : -1}
      onFocus={standsIn ? onFocus : undefined}
      style={drawn ? undefined : { height: `calc(${lines} * var(--line-height))` }}
    >
      {drawn && draw()}
    </div>
  );
}

import { type ReactElement, type ReactNode, startTransition, useEffect, useRef, useState } from 'react';
import { useInView } from '../../figures/use-in-view';

/** Longer than the gap between a typist's keystrokes. */
const REST_MS = 400;

/** A part of an explanation. Off the screen it keeps what it shows until the typing rests, or until it is scrolled to. */
export function InspectSection({ level, children }: { level?: string; children: ReactNode }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const inView = useInView(place, 0);
  const [shown, setShown] = useState(children);
  if (inView && shown !== children) setShown(children);

  useEffect(() => {
    if (shown === children) return;
    const timer = setTimeout(() => startTransition(() => setShown(children)), REST_MS);
    return () => clearTimeout(timer);
  }, [shown, children]);

  return (
    <div ref={place} className="inspect-section" data-level={level} aria-busy={shown !== children}>
      {shown}
    </div>
  );
}

import { type RefObject, useEffect, useState } from 'react';

/** Whether the element is on the screen, or within `margin` pixels of it. */
export function useInView(ref: RefObject<Element | null>, margin: number): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting), {
      rootMargin: `${margin}px`,
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref, margin]);
  return inView;
}

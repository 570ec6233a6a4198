import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Whether any of an element is on screen. It starts as true, since the browser's answer takes a frame. */
export function useInSight(ref: RefObject<Element | null>): boolean {
  const [inSight, setInSight] = useState(true);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      changes.forEach(({ isIntersecting }) => setInSight(isIntersecting)),
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return inSight;
}

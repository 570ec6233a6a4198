import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** While `on` it may grow but not shrink, or the charts below would jump about under a slider. */
export function Steady({ on, children }: { readonly on: boolean; readonly children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  // Asking for the height while rendering would lay out a half-changed page.
  const height = useRef(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => (height.current = contentRect.height));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="steady" ref={ref} style={{ minHeight: `${on ? height.current : 0}px` }}>
      {children}
    </div>
  );
}

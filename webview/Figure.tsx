import { useLayoutEffect, useRef } from "preact/hooks";
import { chartConfig, chartHeight } from "../src/charts/draw/chartConfig.js";
import { Legend } from "../src/charts/draw/Legend.js";
import { legible } from "../src/charts/draw/legible.js";
import type { Palette } from "../src/charts/draw/palette.js";
import type { Chart } from "../src/charts/section.js";
import type { Theme } from "../src/charts/draw/theme.js";
import { draw, erase } from "./drawing.js";
import { useInSight } from "./useInSight.js";

export interface Look {
  readonly theme: Theme;
  readonly palette: Palette;
}

interface Props extends Look {
  readonly chart: Chart;
  readonly label: string;
}

export function Figure({ chart: whole, label, ...look }: Props) {
  const { chart, note } = legible(whole, look.palette);
  return (
    <figure>
      <div class="plot" style={{ height: `${chartHeight(chart)}px` }}>
        <Canvas key={chart.kind} chart={chart} label={label} {...look} />
      </div>
      <Legend chart={chart} {...look} />
      {note && <figcaption class="quiet">{note}</figcaption>}
    </figure>
  );
}

function Canvas({ chart, label, theme, palette }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const inSight = useInSight(ref);
  const drawn = useRef("");
  // Most charts are out of sight, and most edits leave most of the rest as they were.
  useLayoutEffect(() => {
    if (!inSight || !ref.current) return;
    const content = JSON.stringify([chart, theme, [...palette]]);
    if (content === drawn.current) return;
    drawn.current = content;
    draw(ref.current, chartConfig(chart, theme, palette), chartHeight(chart));
  });
  useLayoutEffect(() => {
    const canvas = ref.current;
    return canvas ? () => erase(canvas) : undefined;
  }, []);
  return <canvas ref={ref} role="img" aria-label={label} />;
}

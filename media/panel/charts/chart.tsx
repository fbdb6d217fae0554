import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { IconButton } from '../icon';
import { type ChartSpec, type Frame, frameOf, paintChart } from './frame';
import { usePalette } from './palette';
import { drawGlyph, type Glyph, prepareCanvas } from './pen';
import { saveImage } from './save-image';

interface Props {
  /** Its CSS class, and part of a saved image's file name. */
  name: string;
  /** Painted again whenever it is a new object, so callers memoise it. */
  spec: ChartSpec;
  tools?: ComponentChildren;
  caption?: ComponentChildren;
  /** Lies over the canvas, for what follows the pointer or the cursor without a repaint. */
  overlay?: (frame: Frame) => ComponentChildren;
}

export function Chart({ name, spec, tools, caption, overlay }: Props) {
  const palette = usePalette();
  const area = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState<readonly [number, number]>();
  const frame = useMemo(() => size && frameOf(spec, ...size), [spec, size]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      if (width > 100 && height > 50) setSize([width, height]);
    });
    observer.observe(area.current!);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!frame) return;
    paintChart(prepareCanvas(canvas.current!, frame.width, frame.height), spec, frame, palette);
  }, [frame, palette]);

  return (
    <figure class={`chart ${name}`}>
      <div class="chart-head">
        <h2>{spec.title}</h2>
        {tools}
        <IconButton
          icon="save"
          title={`Save “${spec.title}” as an image`}
          onClick={() => frame && saveImage(name, spec, frame, palette)}
        />
      </div>
      <div class="chart-area result" ref={area}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${spec.title}. ${spec.description}`}
          style={{ width: `${size?.[0] ?? 0}px`, height: `${size?.[1] ?? 0}px` }}
        />
        {frame && overlay?.(frame)}
      </div>
      <ul class="legend">
        {spec.legend.map(({ glyph, text }) => (
          <li>
            <Key glyph={glyph} />
            <bdi>{text}</bdi>
          </li>
        ))}
      </ul>
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

export function Key({ glyph }: { glyph: Glyph }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => drawGlyph(prepareCanvas(canvas.current!, 16, 16), glyph, 8, 8), [glyph]);
  return <canvas class="key" ref={canvas} aria-hidden="true" />;
}

/** The style that lays an element exactly over the plotting area. */
export function overPlot({ left, right, top, bottom }: Frame) {
  return {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
  };
}

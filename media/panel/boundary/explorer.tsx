import { useEffect, useRef, useState } from 'preact/hooks';
import type { Viewport } from '../../../src/protocol/panel-state';
import { overPlot } from '../charts/chart';
import type { Frame } from '../charts/frame';
import { type Fitted, post } from '../host';
import type { Scene } from './boundary-spec';
import { nearestPoint, nextPoint, pointOfRow, rowOfPoint } from './points';
import { RowTip } from './row-tip';
import { panned, ZOOM_STEP, zoomed } from './viewport';

const HOVER_REACH = 12;
const DRAG_START = 4;
const ARROWS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  state: Fitted;
  scene: Scene;
  frame: Frame;
  zoomTo: (viewport?: Viewport) => void;
}

/** The pointer and the keyboard on the boundary chart: pick a row, go to its line, zoom and pan. */
export function Explorer({ state, scene, frame, zoomTo }: Props) {
  const { layout, viewport } = scene;
  const places = scene.placesIn(frame);
  const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
  const [pickedRow, setPickedRow] = useState<number | null>(null);
  const drag = useRef<{ x: number; y: number; from: Viewport; moved: boolean }>(undefined);

  const inView = (row: number | null) => {
    const point = pointOfRow(layout, row);
    return point === undefined || Number.isNaN(places.x[point]) ? undefined : point;
  };
  const [picked, cursor] = [inView(pickedRow), inView(state.cursorRow)];
  const pick = (point?: number) =>
    setPickedRow(point === undefined ? null : rowOfPoint(layout, point));
  const reveal = (point?: number) => {
    if (point !== undefined) post({ type: 'revealRow', row: rowOfPoint(layout, point) });
  };
  const under = ({ offsetX, offsetY }: PointerEvent) =>
    nearestPoint(places, frame.left + offsetX, frame.top + offsetY, HOVER_REACH);

  useEffect(() => {
    if (pickedRow !== null) post({ type: 'describeRow', row: pickedRow });
  }, [pickedRow, state.fit]);

  const onPointerMove = (event: PointerEvent) => {
    if (!drag.current) return pick(under(event));
    const [dx, dy] = [event.clientX - drag.current.x, event.clientY - drag.current.y];
    drag.current.moved ||= Math.hypot(dx, dy) > DRAG_START;
    if (!drag.current.moved) return;
    pick();
    zoomTo(panned(drag.current.from, -dx / width, dy / height));
  };

  const onWheel = (event: WheelEvent) => {
    // Otherwise the wheel scrolls the page, as it does everywhere else on it.
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== event.currentTarget) return;
    event.preventDefault();
    const about = [event.offsetX / width, 1 - event.offsetY / height];
    zoomTo(zoomed(viewport, Math.exp(-event.deltaY / 300), about));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) zoomTo(panned(viewport, arrow[0] / 8, -arrow[1] / 8));
    else if (arrow && picked !== undefined) pick(nextPoint(places, picked, arrow) ?? picked);
    else if (arrow) pick(cursor ?? nearestPoint(places, frame.width / 2, frame.height / 2));
    else if (event.key === '+' || event.key === '=') zoomTo(zoomed(viewport, ZOOM_STEP));
    else if (event.key === '-') zoomTo(zoomed(viewport, 1 / ZOOM_STEP));
    else if (event.key === '0') zoomTo();
    else if (event.key === 'Enter') reveal(picked);
    else if (event.key === 'Escape') pick();
    else return;
    event.preventDefault();
  };

  const at = (point: number) => ({ left: `${places.x[point]}px`, top: `${places.y[point]}px` });
  return (
    <>
      <div
        class={`explorer ${picked === undefined ? '' : 'on-point'}`}
        style={overPlot(frame)}
        tabIndex={0}
        role="application"
        aria-label="Rows in the chart. Arrow keys move between them and Enter goes to the line. Plus and minus zoom, Shift with an arrow pans, and 0 resets."
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          drag.current = { x: event.clientX, y: event.clientY, from: viewport, moved: false };
        }}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => drag.current?.moved === false && reveal(under(event))}
        onLostPointerCapture={() => (drag.current = undefined)}
        onPointerLeave={() => pick()}
        onBlur={() => pick()}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      />
      {cursor !== undefined && <div class="halo cursor" style={at(cursor)} />}
      {picked !== undefined && <div class="halo" style={at(picked)} />}
      <div aria-live="polite">
        {picked !== undefined && state.hovered?.row === pickedRow && (
          <RowTip scene={scene} frame={frame} point={picked} details={state.hovered} />
        )}
      </div>
    </>
  );
}

import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Layout, Plot, Viewport } from '../../../src/protocol/panel-state';
import { Chart } from '../charts/chart';
import type { Frame } from '../charts/frame';
import { usePalette } from '../charts/palette';
import { type Fitted, post } from '../host';
import { IconButton } from '../icon';
import { boundarySpec, type Scene } from './boundary-spec';
import { captionOf } from './caption';
import { Explorer } from './explorer';
import { placePoints, type Places } from './points';
import { ViewPicker } from './view-picker';
import { ZOOM_STEP, zoomed } from './viewport';

export function Boundary({ state }: { state: Fitted }) {
  const { layout, plot } = state;
  return (
    <section class="boundary-section">
      {layout && plot ? (
        <>
          <BoundaryChart state={state} layout={layout} plot={plot} />
          <ViewPicker state={state} layout={layout} />
        </>
      ) : (
        <p class="placeholder">Drawing the boundary…</p>
      )}
    </section>
  );
}

/** Where the user has zoomed to, if anywhere. It outlasts edits, but not a change of axes. */
function useZoom({ kind, xAxis, yAxis }: Layout) {
  const axes = JSON.stringify([kind, xAxis, yAxis]);
  const [zoom, setZoom] = useState<{ axes: string; viewport?: Viewport }>();
  const viewport = zoom?.axes === axes ? zoom.viewport : undefined;
  useEffect(() => post({ type: 'zoom', viewport }), [viewport]);
  return [viewport, (viewport?: Viewport) => setZoom({ axes, viewport })] as const;
}

function BoundaryChart({ state, layout, plot }: { state: Fitted; layout: Layout; plot: Plot }) {
  const palette = usePalette();
  const [zoom, zoomTo] = useZoom(layout);
  const { marks } = state.table;
  const hasMargins = state.fit.choices.loss === 'hinge';

  const scene = useMemo((): Scene => {
    // The painter and the pointer both need the places, and on a large table they take time.
    let placed: { frame: Frame; places: Places } | undefined;
    const pinned = layout.kind === 'score' && !zoom;
    const placesIn = (frame: Frame) => {
      if (placed?.frame !== frame) {
        placed = { frame, places: placePoints(layout, plot, frame, pinned) };
      }
      return placed.places;
    };
    return { layout, plot, viewport: zoom ?? plot.home, marks, hasMargins, placesIn };
  }, [layout, plot, zoom, marks, hasMargins]);
  const spec = useMemo(() => boundarySpec(scene, palette), [scene, palette]);

  const zoomBy = (factor: number) => () => zoomTo(zoomed(scene.viewport, factor));
  return (
    <Chart
      name="boundary"
      spec={spec}
      tools={
        <>
          {zoom && <IconButton icon="fit" title="Show all rows" onClick={() => zoomTo()} />}
          <IconButton icon="zoomOut" title="Zoom out" onClick={zoomBy(1 / ZOOM_STEP)} />
          <IconButton icon="zoomIn" title="Zoom in" onClick={zoomBy(ZOOM_STEP)} />
        </>
      }
      caption={captionOf(state, layout)}
      overlay={(frame) => <Explorer state={state} scene={scene} frame={frame} zoomTo={zoomTo} />}
    />
  );
}

import * as v from 'valibot';

const finite = v.pipe(v.number(), v.finite());
const positive = v.pipe(finite, v.gtValue(0));
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const ascending = <T extends v.GenericSchema<number>>(end: T) =>
  v.pipe(
    v.strictTuple([end, end]),
    v.readonly(),
    v.check(([low, high]) => low < high),
  );
const names = v.pipe(v.array(v.string()), v.readonly());
const columnKind = v.strictObject({
  name: v.string(),
  kind: v.picklist(['number', 'date', 'category', 'text']),
});

/** Null hands a choice back to the guess. */
const change = v.partial(
  v.strictObject({
    C: positive,
    kernel: v.picklist(['linear', 'rbf', 'poly']),
    gamma: v.nullable(positive),
    degree: v.pipe(index, v.minValue(1)),
    loss: v.picklist(['hinge', 'logistic']),
    balanced: v.boolean(),
    scale: v.boolean(),
    sampleRows: v.null(),
    label: v.nullable(v.string()),
    positive: v.nullable(v.string()),
    threshold: v.nullable(finite),
    include: v.nullable(names),
    exclude: v.nullable(names),
    delimiter: v.nullable(v.pipe(v.string(), v.length(1))),
    header: v.nullable(v.boolean()),
    columnKinds: v.nullable(v.pipe(v.array(columnKind), v.readonly())),
  }),
);

const view = v.partial(
  v.strictObject({
    columns: v.pipe(v.strictTuple([v.string(), v.string()]), v.readonly()),
    pair: ascending(index),
    logistic: v.boolean(),
  }),
);

const fromPanel = v.variant('type', [
  v.object({ type: v.picklist(['ready', 'tune', 'tracePath', 'cancel', 'retrain', 'revert']) }),
  v.object({ type: v.literal('change'), change }),
  v.object({ type: v.literal('view'), view }),
  v.object({
    type: v.literal('zoom'),
    viewport: v.optional(v.object({ x: ascending(finite), y: ascending(finite) })),
  }),
  v.object({ type: v.picklist(['describeRow', 'revealRow']), row: index }),
  v.object({ type: v.literal('listCell'), label: index, prediction: index }),
  v.object({ type: v.literal('remedy'), title: v.string() }),
  v.object({
    type: v.literal('command'),
    name: v.picklist([
      'openSample',
      'writePredictions',
      'saveModel',
      'exportModel',
      'predictFile',
      'fillBlanks',
      'nextSuspect',
    ]),
  }),
  v.object({
    type: v.literal('saveImage'),
    name: v.pipe(v.string(), v.regex(/^[a-z-]{1,40}$/)),
    png: v.pipe(v.string(), v.startsWith('iVBORw0KGgo')),
  }),
]);

export type FromPanel = v.InferOutput<typeof fromPanel>;
export type ChoiceChange = v.InferOutput<typeof change>;
export type PanelCommand = Extract<FromPanel, { type: 'command' }>['name'];

export function readPanelMessage(message: unknown): FromPanel | undefined {
  const result = v.safeParse(fromPanel, message);
  return result.success ? result.output : undefined;
}

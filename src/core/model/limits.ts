/** A kernel fit takes time quadratic in the rows: past this many, minutes. */
export const KERNEL_ROW_LIMIT = 100_000;

/** The sample that is offered past that limit. */
export const KERNEL_SAMPLE_ROWS = 20_000;

/** Pairs of classes × encoded features, in a linear model. */
export const WEIGHT_LIMIT = 100_000_000;

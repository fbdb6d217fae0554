// What the panel must work out or word exactly as the editor and the command line do.
export { hingeCost, logisticCost } from '../core/math/costs';
export { evenlySpread } from '../core/math/sampling';
export { counted, formatCount, percent } from '../core/wording';

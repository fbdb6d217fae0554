export const figure = (value) =>
  value >= 100 ? Math.round(value).toLocaleString('en-US') : value.toPrecision(value >= 10 ? 3 : 2);

export function printHeader(title, columns) {
  console.log(`\n### ${title}\n`);
  printRow(columns);
  printRow(columns.map((_, k) => (k === 0 ? '---' : '---:')));
}

export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

/** A Markdown table of our time beside the peers', printed as it is measured. */
export class Comparison {
  private readonly ratios = [];

  constructor(
    title,
    peerNames,
    private readonly showsObjective,
  ) {
    const objectives = showsObjective ? ['Our J', "Faster peer's J"] : [];
    printHeader(title, [
      'Case',
      'Ours, ms',
      ...peerNames.map((name) => `${name}, ms`),
      'Ratio',
      ...objectives,
    ]);
  }

  /** The ratio is to the fastest peer. */
  add(name, ours, peers) {
    const [fastest] = peers.toSorted((a, b) => a.ms - b.ms);
    const shown = ({ isBound }, value) => (isBound ? '> ' : '') + figure(value);
    const ratio = fastest.ms / ours.ms;
    this.ratios.push(ratio);
    const objectives = [ours, fastest].map(({ objective }) => objective?.toPrecision(7) ?? '');
    printRow([
      name,
      figure(ours.ms),
      ...peers.map((peer) => shown(peer, peer.ms)),
      `${shown(fastest, ratio)}×`,
      ...(this.showsObjective ? objectives : []),
    ]);
  }

  close() {
    const { ratios } = this;
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    console.log(`\nGeometric mean ${figure(mean)}×, least ${figure(Math.min(...ratios))}×.`);
  }
}

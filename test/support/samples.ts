import { randomNumbers } from './labelled-tables';

function csv(purpose: string, header: string, rows: unknown[][]) {
  const lines = [`# Generated data: ${purpose}`, header, ...rows.map((row) => row.join(','))];
  return `${lines.join('\n')}\n`;
}

/** The outlier is near the other cloud but can be separated from it, at a price in margin. */
const OUTLIER_ROW = 8;

function outlier() {
  const { uniform } = randomNumbers(1);
  const rows = Array.from({ length: 48 }, (_, row) => {
    const label = row % 2;
    const along = 3.6 * (uniform() - 0.5);
    const across = (label ? 1 : -1) * (0.6 + 0.9 * uniform());
    return [(3 + across + along).toFixed(2), (3 + across - along).toFixed(2), label];
  });
  rows.splice(OUTLIER_ROW, 0, ['0.70', '4.50', 1]);
  return csv('two clouds and one outlier', 'x1,x2,label', rows);
}

function ring() {
  const { uniform, normal } = randomNumbers(2);
  const rows = Array.from({ length: 240 }, () => {
    const label = uniform() < 0.5 ? 1 : 0;
    const radius = label ? 2.2 + 0.25 * normal() : 1.4 * Math.sqrt(uniform());
    const angle = 2 * Math.PI * uniform();
    return [(radius * Math.cos(angle)).toFixed(2), (radius * Math.sin(angle)).toFixed(2), label];
  });
  return csv('a ring around a disc', 'x1,x2,label', rows);
}

/** 0-based data rows of the customers sample. */
export const WRONG_ROWS = [6, 57, 131, 204, 288, 362];
const isBlankRow = (row: number) => row % 25 === 11;

function customers() {
  const { uniform, normal } = randomNumbers(3);
  const among = (values) => values[Math.floor(uniform() * values.length)];
  const plans = [
    { name: 'Basic', fee: 12, risk: 1 },
    { name: 'Plus', fee: 29, risk: 0 },
    { name: 'Business', fee: 74, risk: -1.5 },
  ];
  const rows = [];
  while (rows.length < 400) {
    const row = rows.length;
    const plan = among(plans);
    const days = Math.floor(1000 * uniform());
    const logins = Math.max(0, Math.round(14 + 7 * normal()));
    const tickets = Math.floor(-1.6 * Math.log(1 - uniform()));
    const autopay = uniform() < 0.55;
    const risk =
      plan.risk + (days - 500) / 400 - (logins - 14) / 3 + tickets - (autopay ? 2 : 0) - 0.8;
    const isWrong = WRONG_ROWS.includes(row);
    // A wrong label can be found only on a customer whose case is clear.
    if (isWrong && Math.abs(risk) < 3) continue;
    const left = risk + 0.5 * normal() > 0 !== isWrong;
    rows.push([
      `C-${1001 + row}`,
      new Date(Date.UTC(2023, 0, 1 + days)).toISOString().slice(0, 10),
      plan.name,
      among(['North', 'South', 'East', 'West']),
      uniform() < 0.03 ? '' : (plan.fee * (0.85 + 0.3 * uniform())).toFixed(2),
      logins,
      tickets,
      autopay ? 'on' : 'off',
      isBlankRow(row) ? '' : left ? 'yes' : 'no',
    ]);
  }
  const header = 'customer_id,signed_up,plan,region,monthly_fee,logins,tickets,autopay,churned';
  return csv('invented customers with some blank and some wrong labels', header, rows);
}

/** The files of media/samples, by name. */
export function generateSamples() {
  return { 'outlier.csv': outlier(), 'ring.csv': ring(), 'customers.csv': customers() };
}

import { useState } from 'preact/hooks';
import type { Choices } from '../../../src/protocol/panel-state';
import { figure } from '../format';
import type { Change } from '../host';
import { aboveZero, Checkbox, Field, NumberBox, Select } from './fields';

const KERNELS = [
  ['linear', 'Linear'],
  ['rbf', 'Gaussian'],
  ['poly', 'Polynomial'],
] as const;
const LOSSES = [
  ['hinge', 'Hinge'],
  ['logistic', 'Logistic'],
] as const;
const WIDTH_UNITS = [
  ['γ', 'γ'],
  ['σ', 'σ'],
] as const;

interface Props {
  choices: Choices;
  /** As the fit on show used it. */
  gamma: number | undefined;
  change: Change;
}

export function ModelControls(props: Props) {
  const { choices, change } = props;
  return (
    <div class="fields">
      <Field label="Kernel">
        <Select
          name="Kernel"
          value={choices.kernel}
          options={KERNELS}
          onChange={(kernel) => change({ kernel, loss: 'hinge', gamma: null })}
        />
      </Field>
      {choices.kernel === 'linear' ? (
        <Field label="Loss">
          <Select
            name="Loss"
            value={choices.loss}
            options={LOSSES}
            onChange={(loss) => change({ loss })}
          />
        </Field>
      ) : (
        <KernelWidth key={choices.kernel} {...props} />
      )}
      {choices.kernel === 'poly' && (
        <Field label="Degree">
          <Select
            name="Degree"
            value={choices.degree}
            options={[...new Set([2, 3, 4, 5, 6, choices.degree])].map((d) => [d, String(d)])}
            onChange={(degree) => change({ degree })}
          />
        </Field>
      )}
      <Checkbox
        label="Scale"
        hint="Give every numeric column mean 0 and standard deviation 1 before fitting"
        checked={choices.scale}
        onChange={(scale) => change({ scale })}
      />
      <Checkbox
        label="Balance"
        hint="Weigh every class equally, however few its rows"
        checked={choices.balanced}
        onChange={(balanced) => change({ balanced })}
      />
    </div>
  );
}

/** γ, or for a Gaussian kernel the same thing as σ: γ = 1 / 2σ². */
function KernelWidth({ choices, gamma, change }: Props) {
  const [unit, setUnit] = useState<'γ' | 'σ'>('γ');
  const fromGamma = (value: number) =>
    Number((unit === 'γ' ? value : Math.sqrt(0.5 / value)).toPrecision(4));
  const toGamma = (value: number) => (unit === 'γ' ? value : 0.5 / value ** 2);
  const inRange = (value: number) =>
    toGamma(value) > 0 && toGamma(value) < Infinity ? undefined : 'is out of range';
  return (
    <span class="field kernel-width" title="Leave the box empty for the automatic value">
      {choices.kernel === 'rbf' ? (
        <Select name="Kernel width as" value={unit} options={WIDTH_UNITS} onChange={setUnit} />
      ) : (
        <span>γ</span>
      )}
      <NumberBox
        name={unit}
        value={choices.gamma && fromGamma(choices.gamma)}
        placeholder={gamma && !choices.gamma ? `auto ${figure(fromGamma(gamma), 2)}` : 'auto'}
        check={(value) => aboveZero(value) ?? inRange(value)}
        onChange={(value) => change({ gamma: toGamma(value) })}
        onClear={() => change({ gamma: null })}
      />
    </span>
  );
}

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Select<Value extends string | number>(props: {
  name: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}) {
  return (
    <select
      aria-label={props.name}
      value={String(props.value)}
      onChange={(event) => props.onChange(props.options[event.currentTarget.selectedIndex][0])}
    >
      {props.options.map(([value, text]) => (
        <option value={String(value)}>{text}</option>
      ))}
    </select>
  );
}

export function Checkbox(props: {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label class="checkbox" title={props.hint}>
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface NumberBoxProps {
  name: string;
  value: number | undefined;
  /** Says what is wrong with a finite number, if anything. */
  check?: (value: number) => string | undefined;
  onChange: (value: number) => void;
  /** Makes an empty box mean "automatic", with `placeholder` as the value that results. */
  onClear?: () => void;
  placeholder?: string;
}

/** Short enough for the box, and read back as the same number. */
function spelled(value: number): string {
  const [plain, exponent] = [String(value), value.toExponential().replace('+', '')];
  return plain.length > 6 && exponent.length < plain.length ? exponent : plain;
}

export const aboveZero = (value: number) => (value > 0 ? undefined : 'must be above 0');

/** Commits on Enter or on leaving. A refused entry stays in the box with its reason. */
export function NumberBox({ name, value, check, onChange, onClear, placeholder }: NumberBoxProps) {
  const [draft, setDraft] = useState<{ text: string; over?: number; problem?: string }>();
  // A refused entry gives way when the value is set by other means, such as the slider.
  const shown = draft?.problem && draft.over !== value ? undefined : draft;

  const commit = (text: string) => {
    const entry = text.trim() === '' ? NaN : Number(text);
    const problem = Number.isFinite(entry) ? check?.(entry) : 'must be a number, like 0.5 or 1e3';
    if (text.trim() === '' && onClear) onClear();
    else if (problem) return setDraft({ text, over: value, problem });
    else onChange(entry);
    setDraft(undefined);
  };
  return (
    <span class="number-box">
      <input
        type="text"
        inputMode="decimal"
        aria-label={name}
        aria-invalid={shown?.problem !== undefined}
        placeholder={placeholder}
        value={shown?.text ?? (value === undefined ? '' : spelled(value))}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onChange={(event) => commit(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Escape' && setDraft(undefined)}
      />
      {shown?.problem && (
        <span class="problem" role="alert">
          {name} {shown.problem}.
        </span>
      )}
    </span>
  );
}

/** Remembers one computed value, for as long as its inputs stay identical. */
export class Latest<Value> {
  private known: { readonly inputs: readonly unknown[]; readonly value: Value } | undefined;

  get(inputs: readonly unknown[], compute: () => Value): Value {
    if (!this.known?.inputs.every((input, i) => input === inputs[i])) {
      this.known = undefined;
      this.known = { inputs, value: compute() };
    }
    return this.known.value;
  }
}

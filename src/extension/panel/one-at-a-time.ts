/** Asks the worker one thing at a time. However often it is asked meanwhile, it asks once more. */
export function oneAtATime(ask: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  async function drain() {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await ask();
      }
    } finally {
      running = false;
    }
  }
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}

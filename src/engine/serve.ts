import type { MessagePort } from 'node:worker_threads';
import type { Outcome } from '../core/outcome';
import type { Call, Input, Output, Reply } from './calls';
import { CANCELLED, failure } from './calls';
import { Job, Stopped } from './job';

type Handler<In, Out> = (input: In, job: Job) => Outcome<Out> | Promise<Outcome<Out>>;

export type Handlers<Jobs> = {
  readonly [Name in keyof Jobs]: Handler<Input<Jobs[Name]>, Output<Jobs[Name]>>;
};

/** Answers a `Thread`'s calls. A job that throws fails alone, and the worker keeps its state. */
export function serve<Jobs>(port: MessagePort, handlers: Handlers<Jobs>): void {
  const send = (reply: Reply) => port.postMessage(reply);
  const answer = async ({ id, job: name, input, flag }: Call) => {
    const handler = handlers[name as keyof Jobs] as Handler<unknown, unknown>;
    const job = new Job(flag, (event) => send({ id, event }));
    try {
      job.checkpoint();
      const outcome = handler(input, job);
      send({ id, outcome: outcome instanceof Promise ? await outcome : outcome });
    } catch (error) {
      send({ id, outcome: error instanceof Stopped ? CANCELLED : failure(error as Error) });
    }
  };
  port.on('message', (call: Call) => void answer(call));
}

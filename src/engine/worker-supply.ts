import type { DocumentJobs } from '../protocol/jobs';
import { Thread } from './thread';

/** Starts the workers of all sessions. Nothing is started before first use. */
export class WorkerSupply {
  private spare: Thread<DocumentJobs> | undefined;
  private warming = new AbortController();

  /** @param workerPath The built `worker.js`. */
  constructor(private readonly workerPath: string) {}

  take(): Thread<DocumentJobs> {
    const { spare } = this;
    this.spare = undefined;
    this.warming.abort();
    return spare?.alive ? spare : new Thread(this.workerPath, 'document');
  }

  /** Starts a worker now, so that the next document finds one that is running at full speed. */
  keepSpare(): void {
    if (this.spare?.alive) return;
    this.spare = new Thread(this.workerPath, 'document');
    this.warming = new AbortController();
    void this.spare.call('warmUp', undefined, { signals: [this.warming.signal] });
  }

  dispose(): void {
    void this.spare?.dispose();
    this.spare = undefined;
  }
}

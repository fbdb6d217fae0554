import type { DocumentJobs } from '../protocol/jobs';
import { Thread } from './thread';

/** Starts the workers of all sessions. Nothing is started before first use. */
export class WorkerSupply {
  private spare: Thread<DocumentJobs> | undefined;

  /** @param workerPath The built `worker.js`. */
  constructor(private readonly workerPath: string) {}

  take(): Thread<DocumentJobs> {
    this.keepSpare();
    const thread = this.spare!;
    this.spare = undefined;
    return thread;
  }

  /** Starts a worker now, so that the next document need not wait for one. */
  keepSpare(): void {
    if (!this.spare?.alive) this.spare = new Thread(this.workerPath, 'document');
  }

  dispose(): void {
    void this.spare?.dispose();
    this.spare = undefined;
  }
}

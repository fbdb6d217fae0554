import { parentPort, workerData } from 'node:worker_threads';
import { documentJobs } from './document-jobs';
import { foldJobs } from './fold-jobs';
import { FoldPool } from './fold-pool';
import { serve } from './serve';
import type { Role } from './thread';

if ((workerData as Role) === 'folds') serve(parentPort!, foldJobs());
else serve(parentPort!, documentJobs(new FoldPool(__filename)));

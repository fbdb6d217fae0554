import { MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { HelperStart } from '../core/math/heap';
import { help } from '../core/math/heap';
import { documentJobs } from './document-jobs';
import { foldJobs } from './fold-jobs';
import { FoldPool } from './fold-pool';
import { enlistHelpers } from './helpers';
import { enlistReaders, serveReading } from './readers';
import { serve } from './serve';
import type { Role } from './thread';

const role = workerData as Role | HelperStart | MessagePort;
if (role === 'document') {
  enlistHelpers(__filename);
  enlistReaders(__filename);
  serve(parentPort!, documentJobs(new FoldPool(__filename)));
} else if (role === 'folds') serve(parentPort!, foldJobs());
else if (role instanceof MessagePort) serveReading(role);
else help(role);

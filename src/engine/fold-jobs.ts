import type { ModelChoices } from '../core/choices';
import type { Dataset, FoldResult } from '../core/evaluation/fold-fitter';
import { FoldFitter } from '../core/evaluation/fold-fitter';
import { KernelSearch } from '../core/evaluation/kernel-search';
import type { KernelTrial } from '../core/evaluation/kernel-trial';
import { tryKernel } from '../core/evaluation/kernel-trial';
import type { Cell, CellResult } from '../core/evaluation/search';
import { accept } from '../core/outcome';
import type { Handlers } from './serve';

/** What a worker of the pool can be asked, about the dataset that it was last given. */
export interface FoldJobs {
  share(dataset: Dataset): void;
  holdOut(input: { readonly fold: number; readonly choices: ModelChoices }): FoldResult;
  search(cell: Cell): CellResult;
  tryKernel(choices: ModelChoices): KernelTrial | undefined;
}

export function foldJobs(): Handlers<FoldJobs> {
  let dataset: Dataset;
  let fitter: FoldFitter;
  let kernelSearch: KernelSearch;
  return {
    share(shared) {
      dataset = shared;
      fitter = new FoldFitter(shared);
      kernelSearch = new KernelSearch(shared);
      return accept(undefined);
    },
    holdOut: ({ fold, choices }, job) => accept(fitter.holdOut(fold, choices, job)),
    search: (cell, job) =>
      accept((cell.choices.kernel === 'linear' ? fitter : kernelSearch).search(cell, job)),
    tryKernel: (choices, job) => accept(tryKernel(dataset, choices, job)),
  };
}

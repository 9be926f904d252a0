// A run of stages may keep some columns' newest values elsewhere. All other work has them brought back first.

import { statePer } from '@tessera-ecs/core/internal';
import type { Gpu } from '../device/gpu.ts';

export interface Borrower {
  /** Records what writes the values to their columns. */
  giveBack(): void;
}

/** There is one borrower at most. */
export const loanOf = /* @__PURE__ */ statePer((_: Gpu): { to?: Borrower } => ({}));

export function recallColumns(gpu: Gpu): void {
  const loan = loanOf(gpu);
  const { to: borrower } = loan;
  loan.to = undefined;
  borrower?.giveBack();
}

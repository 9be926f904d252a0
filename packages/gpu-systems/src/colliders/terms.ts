import { checkList, show } from '@tessera-ecs/core/internal';
import type { QueryTerm } from 'bitecs';

export function checkColliderTerms(given: readonly QueryTerm[] | undefined): QueryTerm[] {
  const terms = [...checkList('The list of colliders', given)];
  const bad = terms.findIndex((term) => Object(term) !== term);
  if (bad >= 0) throw new Error(`The list of colliders holds ${show(terms[bad])}. Give the terms of a query.`);
  return terms;
}

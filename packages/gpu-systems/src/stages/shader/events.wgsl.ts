import { widthOf } from '@tessera-ecs/core/internal';
import { capitalize } from '../../wgsl/names.ts';
import type { EventType } from '../recipe/events.ts';

export const EVENTS_STRUCT = 'struct Tessera_Events { count: atomic<u32>, words: array<u32> }';

export const eventsName = ({ name }: EventType): string => `tessera_events_${name}`;

/** The count goes on rising when the buffer is full, which tells how many were lost. */
export function declareEvent(event: EventType): string {
  const { name, other, values, words } = event;
  const buffer = eventsName(event);
  const parameters = [...(other ? ['other: u32'] : []), ...values.map(([, type], k) => `value${k}: ${type}`)];
  const numbers = values.flatMap(([, type], k) =>
    Array.from(
      { length: widthOf(type) },
      (_, field) => `bitcast<u32>(value${k}${widthOf(type) > 1 ? `[${field}]` : ''})`,
    ),
  );
  const stores = ['tessera_entity', other ? 'other' : '0u', 'tessera_run.moment', ...numbers].map(
    (word, k) => `${buffer}.words[start + ${k}u] = ${word};`,
  );
  return /* wgsl */ `
fn emit${capitalize(name)}(${parameters.join(', ')}) {
  let place = atomicAdd(&${buffer}.count, 1u);
  if (place >= tessera_run.room_${name}) { return; }
  let start = place * ${words}u;
  ${stores.join('\n  ')}
}`;
}

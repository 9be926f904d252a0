import type { EntityId, World } from 'bitecs';
import { addComponent, hasComponent, holdersOf, isPrefab, onRemove } from './bitecs.ts';
import { type Components, getComponents } from './components.ts';
import { reportError } from './errors.ts';
import { onInherit } from './fields.ts';
import { keepListening, listen } from './listen.ts';
import { disposersOf, statePerWorld } from './state.ts';

/** Records by entity. That of a prefab can be looked up, and is inert: `size` and every loop leave it out. */
export class Records<Item> extends Map<EntityId, Item> {
  readonly prefabs = new Map<EntityId, Item>();
  /** Whoever has a record has this, and loses the record with it. */
  readonly component: object;
  private readonly world: World;

  constructor(world: World, component: object) {
    super();
    this.world = world;
    this.component = component;
  }

  override get(eid: EntityId): Item | undefined {
    return super.get(eid) ?? this.prefabs.get(eid);
  }

  override has(eid: EntityId): boolean {
    return super.has(eid) || this.prefabs.has(eid);
  }

  override set(eid: EntityId, record: Item): this {
    this.delete(eid);
    if (isPrefab(this.world, eid)) this.prefabs.set(eid, record);
    else super.set(eid, record);
    return this;
  }

  override delete(eid: EntityId): boolean {
    return super.delete(eid) || this.prefabs.delete(eid);
  }

  /** The component comes last, so that the game's observers find the entity whole. */
  add(eid: EntityId, record: Item): void {
    this.set(eid, record);
    addComponent(this.world, eid, this.component);
  }
}

export interface RecordKind<Item> {
  /** Runs when a record goes. */
  release?(record: Item, world: World): void;
  /** Runs after that if the entity was removed or lost the component, and not if the whole world went. */
  onRemove?(record: Item, world: World): void;
  /** Gives `eid`, which has inherited the component and its values from `source`, a record of its own. */
  inherit?(record: Item, world: World, eid: EntityId, source: EntityId): void;
}

/** For each of Tessera's components that is nothing without a record: the records, once there are any. */
export const recordsByComponent = /* @__PURE__ */ statePerWorld(() => new Map<object, Records<unknown>>());

/**
 * Keeps what does not fit in a component's arrays, for as long as the entity has the component. Without a name, the
 * component is a hidden tag.
 */
export function recordsOf<Item>(name?: keyof Components, kind: RecordKind<Item> = {}): (world: World) => Records<Item> {
  const stateOf = statePerWorld((world) => {
    const component = name ? getComponents(world)[name] : {};
    const records = new Records<Item>(world, component);
    const owners = (): EntityId[] => [...records.keys(), ...records.prefabs.keys()];
    const drop = (eid: EntityId): void => {
      const record = records.get(eid);
      records.delete(eid);
      if (record) kind.release?.(record, world);
    };
    const remove = (eid: EntityId): void => {
      const record = records.get(eid);
      drop(eid);
      if (record) kind.onRemove?.(record, world);
    };
    const copy = (eid: EntityId, source: EntityId): void => {
      const record = records.get(source);
      try {
        if (record && !records.has(eid)) kind.inherit?.(record, world, eid, source);
      } catch (error) {
        // Throwing would leave the instance without the prefab's other components.
        reportError(world, error as Error);
      }
    };
    listen(world, [onRemove(holdersOf(component), remove), ...onInherit(component, copy)], (wasReset) => {
      for (const eid of owners()) {
        if (wasReset) drop(eid);
        // A component that is registered again is one that nobody has.
        else if (!hasComponent(world, eid, component) || records.prefabs.has(eid)) addComponent(world, eid, component);
      }
    });
    disposersOf(world).add(() => owners().forEach(drop));
    recordsByComponent(world).set(component, records);
    return records;
  });
  return (world) => {
    keepListening(world);
    return stateOf(world);
  };
}

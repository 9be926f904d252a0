/// <reference types="@webgpu/types" preserve="true" />
export * from '@tessera-ecs/core';
export { addToAttribute, type ParticlesOptions, pushAttributes, removeParticles } from '@tessera-ecs/core/internal';
export { addStage } from './add-stage.ts';
export type { Answer } from './answers/answer.ts';
export { type StageEvent, type TakenEvents, takeEvents } from './answers/events.ts';
export {
  type FindInBoxOptions,
  type FindInSphereOptions,
  type FindNearestOptions,
  type FindOptions,
  findInBox,
  findInSphere,
  findNearest,
} from './answers/find.ts';
export { findTotals, type Totals } from './answers/totals.ts';
export { mirrorSystem, readBackSystem, stageSystem, tesseraSystem } from './device/frame.ts';
export { attachDevice } from './device/gpu.ts';
export type { UniformType } from './device/layout.ts';
export { requiredLimits } from './device/limits.ts';
export { settle } from './device/settle.ts';
export { getGridStats } from './grid/stats.ts';
export type { GridStats } from './grid/survey.ts';
export type { MosaicFrame } from './mosaic/frame.ts';
export { createMosaicPass, type MosaicPass } from './mosaic/pass.ts';
export {
  addEmitter,
  type EmitterChanges,
  type EmitterOptions,
  emitBurst,
  type ParamChanges,
  setEmitter,
} from './pools/emitter.ts';
export { clearPool, createPool, getPoolStats, type PoolOptions } from './pools/pool.ts';
export type { EmitterShape } from './pools/shape.ts';
export { spawnParticles } from './pools/spawn.ts';
export type { PoolStats } from './pools/stats.ts';
export { addCollider, type ColliderOptions, type ColliderShape } from './ready-made/collider.ts';
export { addColliderStage, type ColliderStageOptions, type ColliderStageParams } from './ready-made/collider-stage.ts';
export { addCollisionStage, type CollisionStageOptions, type CollisionStageParams } from './ready-made/collisions.ts';
export { addCopyClosestStage, type CopyClosestStageOptions } from './ready-made/copy-closest.ts';
export { addFlockStage, type FlockStageOptions, type FlockStageParams } from './ready-made/flock.ts';
export { addFluidStage, type FluidStageOptions, type FluidStageParams } from './ready-made/fluid.ts';
export { addMotionStage, type MotionStageOptions, type MotionStageParams } from './ready-made/motion.ts';
export {
  addPropagationStage,
  type PropagationStageOptions,
  type PropagationStageParams,
  type PropagationStart,
  startPropagation,
} from './ready-made/propagation.ts';
export { createParticles } from './sets/create-particles.ts';
export { markChanged } from './sets/marks.ts';
export { type ReadBackRequest, readBackAll, requestReadBack } from './sets/read-back.ts';
export { addStageGroup } from './stages/group.ts';
export type {
  EventOptions,
  EventTypes,
  InputOptions,
  InputResource,
  Param,
  ParamValue,
  SearchOptions,
  Stage,
  StageCode,
  StageGroup,
  StageGroupOptions,
  StageOptions,
  StagePlace,
} from './stages/options.ts';
export { moveStage, removeStage } from './stages/schedule.ts';
export { printStage, replaceStage } from './stages/stage.ts';
export { getStageTime, timeStages } from './stages/timing.ts';

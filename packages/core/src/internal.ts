// What gpu-systems builds on. None of it is public.
export * from './pose/pose.ts';
export * from './pose/skeleton.ts';
export * from './pose/socket.ts';
export * from './world/checks.ts';
export * from './world/clock.ts';
export * from './world/components.ts';
export * from './world/entities.ts';
export * from './world/errors.ts';
export * from './world/records.ts';
export * from './world/state.ts';

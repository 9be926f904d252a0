export { addMotion, type MotionOptions } from './pose/motion.ts';
export { type PoseOptions, setPose } from './pose/pose.ts';
export { addSocket, type SocketOptions } from './pose/socket.ts';
export { poseSystem } from './pose/system.ts';
export { setDelta } from './world/clock.ts';
export { type Components, getComponents } from './world/components.ts';
export { type ErrorHandler, onError } from './world/errors.ts';

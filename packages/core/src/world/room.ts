import { statePerWorld } from './state.ts';

/** The bytes that the world's device binds at once. Apart from the grids, so that a device alone bundles none of them. */
export const gridRoomOf = /* @__PURE__ */ statePerWorld(() => ({ bytes: Infinity }));

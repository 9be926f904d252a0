export const PALETTE = {
  night: '#0b1428',
  water: '#10294d',
  wild: '#1fd1c1',
  following: '#ffb52e',
  dazed: '#8a6bff',
  danger: '#ff3d5e',
  beam: '#a897ff',
};

/** Frogs and lanterns come in the same colours, so that a blur of colour gives neither away. */
export const PAD_COLORS = ['#ff5d8f', '#ff8a3d', '#7ddc4f', '#3db8ff', '#c77dff'];

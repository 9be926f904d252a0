/** With the dev server running, change this and save: the sparks in flight carry on under the new code. */
export const FLY = /* wgsl */ `
  me.velocity.y -= params.gravity * time.delta;
  me.velocity *= exp(-0.9 * time.delta);
  me.position += me.velocity * time.delta;
  if (me.position.y < 0) {
    me.position.y = 0;
    me.velocity *= vec3f(0.7, -0.45, 0.7);
  }
  me.heat -= 0.5 * time.delta;
  if (me.heat <= 0) { kill(); }
`;

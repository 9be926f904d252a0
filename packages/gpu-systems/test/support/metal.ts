// For Metal, naga packs a vec3 that a scalar follows in a struct, and Metal refuses to bitcast a packed vector.
// No test runs Metal, so every shader that a test compiles is read for the pattern.
import { failLater } from './uncaptured.ts';

/** The names of the vec3 members that anything but a vector or a matrix follows. */
const packedMembers = (code: string): string[] =>
  [...code.matchAll(/\bstruct\s+\w+\s*\{([^}]*)\}/g)].flatMap(([, members]) =>
    [...members.matchAll(/(\w+)\s*:\s*vec3[^,]*,(?=[^:]+:\s*(?!\s|vec|mat))/g)].map(([, name]) => name),
  );

function argumentAt(code: string, start: number): string {
  let end = start;
  for (let depth = 1; depth > 0 && end < code.length; end++)
    depth += Number(code[end] === '(') - Number(code[end] === ')');
  return code.slice(start, end - 1);
}

/**
 * The bitcasts that take a packed member whole, alone or within an expression. To mend one, name the value with `let`
 * first: a variable, a parameter and a swizzle are never packed.
 */
export function findPackedBitcasts(source: string): string[] {
  const code = source.replace(/\/\/.*/g, '');
  const packed = packedMembers(code);
  return [...code.matchAll(/\bbitcast\s*<\s*vec3[^(]*\(/g)].flatMap(({ 0: opening, index }) => {
    const argument = argumentAt(code, index + opening.length);
    const taken = [...argument.matchAll(/\.\s*(\w+)\b(?!\s*[.[])/g)];
    return taken.some(([, name]) => packed.includes(name)) ? `${opening}${argument})` : [];
  });
}

/** Watches every device, also those that a test requests for itself. */
export function watchShaders(): void {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    for (const cast of findPackedBitcasts(descriptor.code)) {
      failLater(`Metal would refuse ${cast} in "${descriptor.label}". Name the value with \`let\` first.`);
    }
    return createShaderModule.call(this, descriptor);
  };
}

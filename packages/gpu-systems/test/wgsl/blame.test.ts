import { addEntity } from 'bitecs';
import { addGrid, settle } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { readNagaReport } from '../../src/wgsl/naga.ts';
import { createLog } from '../stages/log.ts';
import { device } from '../support/device.ts';

async function errorOf(options) {
  const { world, add, errors } = createLog();
  add('', { grid: addGrid(world, addEntity(world), { cellSize: 1 }), neighbors: { radius: 1 }, ...options });
  await expect(settle(world)).rejects.toThrow(/^Stage "test" does not compile/);
  expect(errors).toHaveLength(1);
  return errors[0];
}

const TAKES_U32 = 'fn f(a: u32) -> u32 { return a; }';

// The wording is each compiler's own: Dawn's, and then naga's.
test.each([
  ['wgsl', 2, 'let a = 1u;\nlet b = a * 2f;\nlet c = 3;', /\(u32, f32\)|u32 and f32/],
  ['wgsl', 2, 'let a = me.position;\nlet b = a + a.xy;', /vec3<f32>(,| and) vec2<f32>/],
  ['wgsl', 2, 'for (other in neighbors) {\nlet a = other.offset * me.log;\n}', /vec3<f32>(,| and) u32/],
  ['wgsl', 3, 'let a = me.log;\nlet b = 2;\nif (a) { me.log = 1u; }', /condition.*bool/],
  ['wgsl', 3, 'let a = me.log;\nlet b = 2;\nreturn a;', /return.*type/],
  ['wgsl', 4, 'let v = me.position;\nvar x = 1.0;\nlet b = 2;\nx = v;', /assign/],
  ['wgsl', 3, 'let v = me.position;\nme.log = 1u;\nme.position = v.x;\nme.log = 2u;', /assign/],
  ['wgsl', 2, 'let a = me.log;\na = 2u;', /assign/],
  ['wgsl', 3, 'let v = me.position;\nlet b = 2;\nme.log = f(v);', /argument 1/i],
  ['wgsl', 2, 'let b = 2;\nme.log = f(1u, 2u);', /arguments/],
  ['wgsl', 2, 'let b = 2;\nlet d = dot(me.position, me.position.x);', /dot/],
  ['wgsl', 2, 'let b = 2;\nbreak;', /break.*loop/],
  ['wgsl', 2, 'let b = 2;\ntime.delta = 1.0;', /store/],
  ['functions', 4, 'fn g() {}\nfn f(a: u32) -> f32 {\nlet b = a;\nreturn b;\n}', /return.*type/],
  ['functions', 2, '\nconst me = 1;', /(redeclaration|redefinition) of .me./],
])('a mistake in `%s` is pinned to line %i, and no generated code shows: %j', async (option, line, code, reason) => {
  const message = await errorOf({ functions: TAKES_U32, [option]: code });
  expect(message).toContain(`, at line ${line} of \`${option}\`: `);
  expect(message).toMatch(reason);
  expect(message.split('\n').at(-1).trim()).toBe(code.split('\n')[line - 1]);
  expect(message).not.toMatch(/tessera_|naga|│|\[\d+\]/i);
});

test("a mistake in a search's centre is pinned there", async () => {
  const message = await errorOf({ wgsl: 'for (other in neighbors) {}', neighbors: { radius: 1, around: 'me.log' } });
  expect(message).toMatch(/at line 1 of `neighbors.around`: .*argument 1.*\n +me.log$/i);
});

test('a function that returns nothing is shown by its own lines alone', async () => {
  const message = await errorOf({ functions: 'fn g() {}\nfn f() -> f32 {\nlet b = 1;\n}', wgsl: 'let c = 1;' });
  expect(message).toMatch(
    /(at line 4 of `functions`: missing return.*\n +}|return.*\n.*`functions`:\n +2: fn f\(\) -> f32 {\n +3: let b = 1;\n +4: })$/,
  );
});

test("a mistake that has no line of the user's comes with their code", async () => {
  const resource = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
  const inputs = { table: { resource, type: 'array<Row>' } };
  const message = await errorOf({ inputs, wgsl: 'for (other in neighbors) {\nme.log++;\n}' });
  expect(message).toMatch(/compile: .*Row.*\n.*Look in `wgsl`:\n +1: for \(other in neighbors\) {\n +2: me.log\+\+;$/);
});

test("naga's drawing gives up its reason, its underlined lines and its function", () => {
  const message = `
Shader validation error: Function [0] 'tessera_body' is invalid
  ┌─ Stage "test":3:1
  │
3 │ ╭ fn tessera_body() {
4 │ │ let a = b ^ c;
5 │ │ let d = a * e;
  │ │         ^^^^^ naga::ir::Expression [2]
6 │ │ }
  │ ╰─^ naga::ir::Function [0]
  │
  = Expression [2] is invalid
  = Operation Multiply can't work with [0] (of type Scalar(Scalar { kind: Sint, width: 4 })) and [1] (of type Vector { size: Bi, scalar: Scalar { kind: Float, width: 4 } })
`;
  expect(readNagaReport({ message, lineNum: 3 })).toEqual({
    reason: "Operation Multiply can't work with i32 and vec2<f32>",
    underlined: [5],
    within: [3, 6],
  });
});

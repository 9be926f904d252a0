// naga, Firefox's compiler, sends one message with a drawing of the generated code in it. This takes that apart.

export interface NagaReport {
  /** What is wrong, with no code. */
  reason: string;
  /** The lines that the drawing underlines, in order. */
  underlined: number[];
  /** The first and last line of the function at fault, where naga blames one as a whole. */
  within?: [first: number, last: number];
}

const HEADLINE = /^Shader (?:'.*' parsing|validation) error: (.*)/m;
const SCALAR = /Scalar \{ kind: (\w)\w*, width: \d+ \}/g;
const SCALARS: Record<string, string> = { F: 'f32', U: 'u32', S: 'i32', B: 'bool', A: 'number' };
const SIZES: Record<string, number> = { Bi: 2, Tri: 3, Quad: 4 };

/** naga speaks of types as Rust prints them, and of values by their places in its own lists. */
const inPlainWords = (note: string): string =>
  note
    .replace(SCALAR, (_, kind) => SCALARS[kind])
    .replace(/Scalar\((\w+)\)/g, '$1')
    .replace(/Vector \{ size: (\w+), scalar: (\w+) \}/g, (_, size, scalar) => `vec${SIZES[size]}<${scalar}>`)
    .replace(/\[\d+\] \(of type (.*?)\)/g, '$1')
    .replace(/with \[\d+\]$/, 'with this type')
    .replace(/^The type of \[\d+\] doesn't match the type stored in.*/, "The value doesn't match the type assigned to")
    .replace(/^Argument (\d+) value .*/, (_, index) => `Argument ${Number(index) + 1} has the wrong type`)
    .replace(/ (Some\(\[\d+\]\)|\[\d+\]|None)/g, '');

const isNoise = (note: string): boolean =>
  /^(Expression|Call to) \[\d+\] is invalid|allowed type|accepts the/.test(note);

/** Undefined for another compiler's message. */
export function readNagaReport({ message, lineNum }: { message: string; lineNum: number }): NagaReport | undefined {
  const headline = message.match(HEADLINE)?.[1];
  if (headline === undefined) return undefined;
  const report: Omit<NagaReport, 'reason'> = { underlined: [] };
  const notes: string[] = [];
  let line = 0;
  for (const row of message.split('\n')) {
    const [number, note] = [row.match(/^ *(\d+) │/)?.[1], row.match(/^ *= (?:note: )?(.*)/)?.[1]];
    if (number) line = Number(number);
    else if (note) notes.push(note);
    else if (/naga::ir::(Function|EntryPoint)/.test(row)) report.within = [lineNum, line];
    else if (/^ *│.*\^/.test(row)) report.underlined.push(line);
  }
  const details = notes.filter((note) => !isNoise(note));
  // Such a headline only names the function, which may be a generated one.
  const sentences = report.within && details.length > 0 ? details : [headline, ...details];
  return { ...report, reason: sentences.map(inPlainWords).join('; ') };
}

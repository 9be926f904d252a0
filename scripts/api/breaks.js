// Finds what a present API report has removed or narrowed of a released one. Additions and widenings pass.
import { compileReports, declarationsOf } from './program.js';
import { ts } from './typescript.js';

/** The types that a game is handed, which may gain members. A game writes every other, so those may only accept more. */
const RESULTS = new RegExp(
  `^(${String.raw`Answer AttributeComponent Components GridHelper GridStats MosaicPass ParamValue Particles PoolStats
  QuaternionField Stage StageEvent StageGroup \w+StageParams TakenEvents Totals Vec3Field`.replace(/\s+/g, '|')})$`,
);

const exportsOf = (report) => declarationsOf(report).flatMap(({ name, isExported }) => (isExported ? name : []));

/**
 * @param {Record<string, string>} released The text of each entry point's report, as is `present`.
 * @returns {string[]} A sentence for each break.
 */
export function findBreaks(released, present) {
  const publicNames = new Set(Object.values(released).flatMap(exportsOf));
  return Object.keys(released).flatMap((entry) => {
    const kept = exportsOf(present[entry]);
    const removed = exportsOf(released[entry]).filter((name) => !kept.includes(name));
    const { checker, errors, exports } = compileReports(released[entry], present[entry], publicNames);
    const breaks = [
      ...removed.map((name) => `${name} is gone.`),
      ...errors,
      ...exports.flatMap(({ name, isValue, before, now }) =>
        compareWhole(checker, { path: name, before, now, isResult: isValue || RESULTS.test(name), seen: [] }),
      ),
    ];
    return [...new Set(breaks)].map((sentence) => `${entry}: ${sentence}`);
  });
}

const fits = (checker, { before, now, isResult }) =>
  isResult ? checker.isTypeAssignableTo(now, before) : checker.isTypeAssignableTo(before, now);

function compareWhole(checker, pair) {
  const breaks = compareParts(checker, pair);
  return breaks.length > 0 || fits(checker, pair) ? breaks : [describeChange(checker, pair)];
}

function describeChange(checker, { path, before, now, isResult }) {
  const [was, is] = [before, now].map((type) => checker.typeToString(type, undefined, ts.TypeFormatFlags.InTypeAlias));
  return `${path} no longer ${isResult ? 'gives' : 'takes'} what it did: it was ${was}, and is ${is}.`;
}

/** Assignability overlooks a lost optional member or argument, a new `readonly`, and a method that takes less. */
function compareParts(checker, pair) {
  const { before, now, seen } = pair;
  if (before === now || seen.includes(before)) return [];
  const objectsOf = (type) =>
    (type.isUnion() ? type.types : [type]).filter(
      ({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection),
    );
  return objectsOf(before).flatMap((object) => {
    const all = objectsOf(now).map((heir) => ({ ...pair, before: object, now: heir, seen: [...seen, before] }));
    const heirs = all.length === 1 ? all : all.filter((each) => fits(checker, each));
    return fewest(heirs.map((each) => [...compareMembers(checker, each), ...compareCalls(checker, each)]));
  });
}

/** Of a union's members or a function's overloads, one that keeps the promise is enough. */
const fewest = (candidates) => candidates.sort((a, b) => a.length - b.length)[0] ?? [];

const isReadonly = ({ valueDeclaration }) =>
  valueDeclaration !== undefined && (ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Readonly) !== 0;

const isInherited = ({ declarations }) => declarations?.[0]?.getSourceFile().fileName.includes('/node_modules/');

function membersOf(checker, type) {
  const named = checker
    .getPropertiesOfType(type)
    .filter((symbol) => !isInherited(symbol))
    .map((symbol) => [symbol.name, { type: checker.getTypeOfSymbol(symbol), isReadonly: isReadonly(symbol) }]);
  const indexed = checker.getIndexInfosOfType(type).map((info) => [`[${checker.typeToString(info.keyType)}]`, info]);
  return new Map([...named, ...indexed]);
}

function compareMembers(checker, pair) {
  const present = membersOf(checker, pair.now);
  return [...membersOf(checker, pair.before)].flatMap(([name, member]) => {
    const path = `${pair.path}.${name}`;
    const heir = present.get(name);
    if (!heir) return checker.getPropertyOfType(pair.now, name) ? [] : [`${path} is gone.`];
    const inner = { ...pair, path, before: member.type, now: heir.type };
    if (!pair.isResult || member.isReadonly) return compareParts(checker, inner);
    if (heir.isReadonly) return [`${path} can no longer be set.`];
    // A game may set a handle's plain values, such as `stage.radius = undefined`.
    const asSet = { ...inner, isResult: false };
    const isPlain = !checker.isTypeAssignableTo(checker.getNonNullableType(member.type), checker.getNonPrimitiveType());
    return isPlain && !pair.hasTypeParameters && !fits(checker, asSet)
      ? [describeChange(checker, asSet)]
      : compareParts(checker, inner);
  });
}

function compareCalls(checker, pair) {
  return [ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) =>
    checker
      .getSignaturesOfType(pair.before, kind)
      .flatMap((call) =>
        fewest(checker.getSignaturesOfType(pair.now, kind).map((heir) => compareCall(checker, pair, call, heir))),
      ),
  );
}

function compareCall(checker, pair, call, heir) {
  const [generics, heirGenerics] = [call.typeParameters ?? [], heir.typeParameters ?? []];
  const needed = (parameters) => parameters.filter((parameter) => !parameter.getDefault()).length;
  if (heirGenerics.length < generics.length || needed(heirGenerics) > needed(generics)) {
    return [`${pair.path} no longer takes the type arguments that it did.`];
  }
  // The two versions' type parameters are strangers, so only the function as a whole can be assigned.
  const hasTypeParameters = pair.hasTypeParameters || generics.length + heirGenerics.length > 0;
  const compare = (part) =>
    (hasTypeParameters ? compareParts : compareWhole)(checker, { ...pair, hasTypeParameters, ...part });
  const [before, now] = [call, heir].map((signature) => signature.getReturnType());
  return [
    ...call.parameters.flatMap(({ name }, k) => {
      const path = `${pair.path}(${name})`;
      if (k >= heir.parameters.length) return [`${path} is gone.`];
      const [before, now] = [call, heir].map((signature) => checker.getTypeOfSymbol(signature.parameters[k]));
      return compare({ path, before, now, isResult: !pair.isResult });
    }),
    ...(before.flags & ts.TypeFlags.Void ? [] : compare({ path: `${pair.path}()`, before, now })),
  ];
}

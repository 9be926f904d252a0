/** In a jerk, links that were stretched by more than this share are solved again. Calm cloth pays for one sweep. */
const [TORN, MOST_SWEEPS] = [0.04, 6];
/** A sweep that leaves more than this share of the strain shows that pins or limbs hold it so. */
const STALLED = 0.95;

/**
 * All rounds of one substep, by a workgroup that has its points. It mostly waits for memory, so a round is loaded
 * during the one before. A thread has four points, and so at most two of a round's constraints.
 */
export const roundsTogether = (threads: number): string => /* wgsl */ `
var<workgroup> strain: atomic<u32>;
var<workgroup> worstOfAll: f32;

struct Links { one: vec4u, other: vec4u, count: u32 }

fn linksOf(pattern: u32, round: vec4u, thread: u32) -> Links {
  let at = pattern + round.y + thread;
  return Links(patterns[at], patterns[at + ${threads}u], round.z);
}

// Both are read before either is written, so their waits overlap. They may be the same link.
fn solveLinks(one: vec4u, other: vec4u, give: Give, isRepeat: bool) -> f32 {
  let first = mendLink(one, give, isRepeat);
  let second = mendLink(other, give, isRepeat);
  putLink(one, first);
  putLink(other, second);
  return max(first.strain, second.strain);
}

// A barrier may not depend on a private variable, so the garment is read again by its number.
fn solveRounds(number: u32, thread: u32) {
  let give = giveIn(time.delta);
  let pattern = garments[number].pattern;
  let rounds = roundsOf();
  let firstLinks = garments[number].firstLinkRound;
  let end = garments[number].roundCount;
  var next = patterns[rounds + garments[number].firstRound];
  var nextFour = fourAt(pattern, next, thread);
  for (var index = garments[number].firstRound; index < firstLinks; index++) {
    let round = next;
    let four = nextFour;
    next = patterns[rounds + index + 1u];
    nextFour = fourAt(pattern, next, thread);
    if (thread < round.z) { solveFour(four, give); }
    if (thread + ${threads}u < round.z) { solveFour(fourAt(pattern, round, thread + ${threads}u), give); }
    workgroupBarrier();
  }

  var before = 1e18;
  var coming = linksOf(pattern, next, thread);
  for (var sweep = 1u; ; sweep++) {
    var worst = 0.0;
    for (var index = firstLinks; index < end; index++) {
      let links = coming;
      coming = linksOf(pattern, patterns[rounds + select(index + 1u, firstLinks, index + 1u == end)], thread);
      if (thread < links.count) {
        let other = select(links.one, links.other, thread + ${threads}u < links.count);
        worst = max(worst, solveLinks(links.one, other, give, sweep > 1u));
      }
      if (index + 1u == end && worst > ${TORN / (1 + TORN)}) { atomicMax(&strain, bitcast<u32>(worst)); }
      workgroupBarrier();
    }
    if (thread == 0u) { worstOfAll = bitcast<f32>(atomicExchange(&strain, 0u)); }
    let now = workgroupUniformLoad(&worstOfAll);
    if (now == 0.0 || now > before * ${STALLED} || sweep == ${MOST_SWEEPS}u) { break; }
    before = now;
  }
}`;

import type { Method } from './methods.ts';
import { sums } from './sums.wgsl.ts';

/**
 * Declares `writeCells`, which writes a cell for each block that begins in a tile and that some layer may cover.
 * It takes one grid after another, and splits the workgroup into square teams that take a block each: many small
 * blocks at once, or one large.
 */
export const means = (method: Method): string => /* wgsl */ `
  ${sums(method)}
  const HAS_OUTLINES = ${method !== 'lean'};

  // A rectangle of blocks on one grid.
  struct Job {
    grid: Grid,
    first: vec2i,
    counts: vec2i,
    perColumn: f32,
    layer: u32,
    // 0 if there is no job.
    rank: u32,
    isLast: u32,
    // The share that every block gets, and the most that an outline can raise it to.
    leastShare: f32,
    mostShare: f32,
  }

  var<workgroup> colors: array<vec4f, 256>;
  var<workgroup> tallies: array<vec2f, 256>;
  var<workgroup> nextJob: Job;

  fn jobBelow(rank: u32, tile: Rect) -> Job {
    var job = Job();
    var area = Rect();
    var lowest = rank;
    for (var place = 0u; place < layerCount; place++) {
      let index = listedLayer(place);
      let layer = &layers[index];
      if (layer.rank >= rank || !overlap(layer.rect, tile)) { continue; }
      lowest = min(lowest, layer.rank);
      if (layer.rank < job.rank) { continue; }
      if (layer.rank > job.rank) {
        job = Job();
        area = layer.rect;
      }
      area = enclose(area, layer.rect);
      job.layer = index;
      job.rank = layer.rank;
      job.leastShare = max(job.leastShare, select(0.0, layer.share, has(layer.flags, WHOLE_FRAME)));
      job.mostShare = max(job.mostShare, layer.share);
    }
    job.grid = layers[job.layer].grid;
    job.isLast = u32(job.rank <= lowest);
    let low = max(area.low, tile.low);
    // A block that begins outside the frame belongs to the tile at the frame's edge.
    job.first = select(blockAt(job.grid, low + job.grid.size - 1), vec2i(), low == vec2i());
    job.counts = blockAt(job.grid, min(area.high, tile.high) - 1) + 1 - job.first;
    job.perColumn = 1.0 / f32(max(job.counts.x, 1));
    return job;
  }

  fn blockOf(job: Job, index: i32) -> vec2i {
    let row = i32((f32(index) + 0.5) * job.perColumn);
    return job.first + vec2i(index - row * job.counts.x, row);
  }

  fn pixelsOf(grid: Grid, block: vec2i) -> Rect {
    let corner = grid.origin + block * grid.size;
    return inFrame(Rect(corner, corner + grid.size));
  }

  // Whether a layer covers whole blocks, but for what stands in front.
  fn isOccluded(flags: u32) -> bool { return (flags & (OCCLUDED | BY_PIXEL)) == OCCLUDED; }

  fn shownShare(rank: u32, block: Rect, member: vec2i, team: i32) -> f32 {
    var share = 0.0;
    for (var place = 0u; place < layerCount; place++) {
      let layer = &layers[listedLayer(place)];
      if (layer.rank != rank || layer.share <= share || !isOccluded(layer.flags) || !overlap(layer.rect, block)) { continue; }
      if (touches(layer.capsule, block) && shows(layer.capsule, block, member, team)) { share = max(share, layer.share); }
    }
    return share;
  }

  fn sumPart(job: Job, block: Rect, member: vec2i, team: i32) -> Sum {
    var sum: Sum;
    if (job.rank >= FILL_RANK) { sum = Sum(layers[job.layer].fill, 1.0, 0.0); }
    else { sum = sumPixels(block, member, vec2i(team), job.grid.size); }
    if (HAS_DEPTH) { sum.shownShare = shownShare(job.rank, block, member, team); }
    return sum;
  }

  fn keepSum(at: i32, sum: Sum) {
    colors[at] = sum.color;
    tallies[at] = vec2f(sum.pixels, sum.shownShare);
  }

  fn sumKept(first: i32, stride: i32, count: i32) -> Sum {
    var sum = Sum();
    for (var index = 0; index < count; index++) {
      let at = first + index * stride;
      sum = Sum(sum.color + colors[at], sum.pixels + tallies[at].x, max(sum.shownShare, tallies[at].y));
    }
    return sum;
  }

  fn writeCell(job: Job, block: vec2i, sum: Sum) {
    let pixels = pixelsOf(job.grid, block);
    var share = job.leastShare;
    for (var place = 0u; HAS_OUTLINES && place < layerCount && share < job.mostShare; place++) {
      let index = listedLayer(place);
      let layer = &layers[index];
      if (layer.rank != job.rank || layer.share <= share || has(layer.flags, OCCLUDED | BY_PIXEL)) { continue; }
      if (overlap(layer.rect, pixels) && covers(index, pixels)) { share = layer.share; }
    }
    let shown = select(0u, bitcast<u32>(sum.shownShare), HAS_DEPTH);
    cells[cellOf(job.grid, block)] = Cell(packMean(sum), bitcast<u32>(share), shown);
  }

  fn runJob(job: Job, me: i32) {
    let blocks = job.counts.x * job.counts.y;
    // A team's edge is the power of two that leaves each member at most 4 x 4 pixels, where there is one.
    let teamBits = u32(clamp(firstLeadingBit(job.grid.size - 1) - 1, 0, 4));
    let team = 1 << teamBits;
    let teamsAcross = 16 >> teamBits;
    let thread = vec2i(me & 15, me >> 4u);
    let member = thread & vec2i(team - 1);
    let myTeam = (thread.y >> teamBits) * teamsAcross + (thread.x >> teamBits);

    for (var done = 0; done < blocks; done += teamsAcross * teamsAcross) {
      var sum = Sum();
      if (done + myTeam < blocks) { sum = sumPart(job, pixelsOf(job.grid, blockOf(job, done + myTeam)), member, team); }
      // The first few invocations finish a block each, so that the outline's test runs in full warps.
      let finishes = me < teamsAcross * teamsAcross && done + me < blocks;
      if (team > 1) {
        if (done > 0) { workgroupBarrier(); }
        keepSum(me, sum);
        workgroupBarrier();
        if (member.y == 0) { keepSum(me, sumKept(me, 16, team)); }
        workgroupBarrier();
        if (finishes) { sum = sumKept(((me >> (4u - teamBits)) * 16 + (me & (teamsAcross - 1))) * team, 1, team); }
      }
      if (finishes) { writeCell(job, blockOf(job, done + me), sum); }
    }
  }

  fn writeCells(tile: Rect, invocation: u32) {
    var rank = ABOVE_ALL;
    loop {
      // The last invocation is the least likely to be busy finishing a block.
      if (invocation == 255u) { nextJob = jobBelow(rank, tile); }
      let job = workgroupUniformLoad(&nextJob);
      if (job.rank == 0u) { break; }
      runJob(job, i32(invocation));
      if (job.isLast != 0u) { break; }
      rank = job.rank;
    }
  }
`;

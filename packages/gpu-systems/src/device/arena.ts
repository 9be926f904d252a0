import { createBuffer, roundUp, USAGE } from './buffers.ts';
import type { Gpu } from './gpu.ts';
import { type Views, viewsOf } from './layout.ts';
import { memoryOf } from './memory.ts';

interface Page {
  buffer: GPUBuffer;
  views: Views;
  /** In words. */
  used: number;
  uploaded: number;
}

/** Room for small data that the CPU hands to this frame's shaders. */
export interface Slice {
  buffer: GPUBuffer;
  views: Views;
  /** In words, for both the views and the buffer. */
  start: number;
}

const PAGE_WORDS = 1 << 16;
const SPARE_PAGES = 4;
/** The 256 bytes that a dynamic offset has to be a multiple of. */
const ALIGNMENT = 64;

/**
 * `writeBuffer` takes effect before a whole submission, so each dispatch needs its values in a place of their own.
 * The arena hands those out from pages that every frame uses again.
 */
export class Arena {
  private pages: Page[] = [];
  /** The one that served last. Trying it first keeps a frame of many pages from looking through them each time. */
  private open?: Page;
  private readonly gpu: Gpu;

  constructor(gpu: Gpu) {
    this.gpu = gpu;
  }

  get isInUse(): boolean {
    return this.pages.some((page) => page.used > 0);
  }

  /** The slice holds old data. */
  allocate(words: number): Slice {
    // Uniforms stay out of the large pages, which the GPU may have no memory for.
    const suits = ({ views, used }: Page): boolean =>
      used + words <= views.u.length && (words > PAGE_WORDS || views.u.length === PAGE_WORDS);
    const page = this.open && suits(this.open) ? this.open : (this.pages.find(suits) ?? this.addPage(words));
    this.open = page;
    const start = page.used;
    page.used = Math.min(roundUp(start + words, ALIGNMENT), page.views.u.length);
    return { buffer: page.buffer, views: page.views, start };
  }

  upload(): void {
    for (const page of this.pages) {
      const { buffer, views, used, uploaded } = page;
      if (used > uploaded && !memoryOf(this.gpu).failed.has(buffer)) {
        this.gpu.device.queue.writeBuffer(buffer, uploaded * 4, views.u, uploaded, used - uploaded);
      }
      page.uploaded = used;
    }
  }

  /** Frees the pages that the frame did not need, such as those of a level's first upload. */
  reset(): void {
    this.open = undefined;
    this.pages = this.pages.filter((page, index) => {
      const isNeeded =
        page.views.u.length === PAGE_WORDS ? index < SPARE_PAGES || page.used > 0 : page.used * 4 > page.views.u.length;
      const isKept = isNeeded && !memoryOf(this.gpu).failed.has(page.buffer);
      if (!isKept) page.buffer.destroy();
      page.used = page.uploaded = 0;
      return isKept;
    });
  }

  destroy(): void {
    this.open = undefined;
    for (const page of this.pages.splice(0)) page.buffer.destroy();
  }

  private addPage(words: number): Page {
    const bytes = roundUp(words, PAGE_WORDS) * 4;
    const buffer = createBuffer(
      this.gpu,
      "a frame's uploads",
      bytes,
      USAGE.uniform | USAGE.storage | USAGE.copyTarget | USAGE.copySource,
    );
    const page = { buffer, views: viewsOf(new ArrayBuffer(bytes)), used: 0, uploaded: 0 };
    this.pages.push(page);
    return page;
  }
}

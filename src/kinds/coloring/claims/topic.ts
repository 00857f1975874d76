/** Follows which vertices the text is about, for "assign it colour 2" and for a clause that names none. */
import type { Graph } from "../graph.js";

/** The number of sentences after which an unnamed vertex is in doubt. */
const MAX_AGE = 3;
const PLURAL = /^(?:the[yms]|both|all|each)/;

interface Subject {
  vertices: number[];
  start: number;
  /** Whether the text announced it, as in "Vertex 3:" or "Move to vertex 3". */
  isHeading: boolean;
  /** Whether it has had its colour since it was named. */
  isDone: boolean;
  /** Whether it had a colour and was said to touch a vertex without one, which "it" may then mean. */
  hasRival: boolean;
  age: number;
}

function areSame(first: readonly number[], second: readonly number[]): boolean {
  return first.length === second.length && first.every((vertex, at) => vertex === second[at]);
}

export class Topic {
  private subject: Subject | undefined;
  /** Whether two subjects compete, which lasts until one is announced or coloured. */
  private isInDoubt = false;
  private readonly colored = new Set<number>();

  constructor(private readonly graph: Graph) {}

  /** The offset at which the subject was named. */
  get start(): number | undefined {
    return this.subject?.start;
  }

  get isOpenHeading(): boolean {
    return this.subject?.isHeading === true && !this.subject.isDone;
  }

  is(vertices: readonly number[]): boolean {
    return this.subject !== undefined && areSame(this.subject.vertices, vertices);
  }

  clear(): void {
    this.subject = undefined;
    this.isInDoubt = false;
  }

  nextSentence(): void {
    if (this.subject && ++this.subject.age > MAX_AGE) this.clear();
  }

  /** Notes the subject of a clause that gives no colour. */
  name(vertices: number[], start: number, isHeading: boolean): void {
    const { subject } = this;
    if (subject && this.is(vertices)) {
      subject.age = 0;
      subject.isHeading ||= isHeading;
    } else if (isHeading || (!this.isInDoubt && (!subject || subject.isDone))) {
      this.subject = { vertices, start, isHeading, isDone: false, hasRival: false, age: 0 };
      this.isInDoubt = false;
    } else {
      this.subject = undefined;
      this.isInDoubt = true;
    }
  }

  touches(neighbors: readonly number[]): void {
    const { subject, colored } = this;
    if (subject && !subject.isHeading && subject.vertices.every((vertex) => colored.has(vertex)))
      subject.hasRival ||= neighbors.some((vertex) => !colored.has(vertex));
  }

  /** With `isAside`, the colour is quoted as a reason, and an open subject stays. */
  color(vertices: number[], start: number, isAside: boolean, isTrial: boolean): void {
    const isOpen = this.isInDoubt || this.subject?.isDone === false;
    for (const vertex of vertices) this.colored.add(vertex);
    if (isAside && isOpen && !this.is(vertices)) return;
    this.subject = { vertices, start, isHeading: false, isDone: !isTrial, hasRival: false, age: 0 };
    this.isInDoubt = false;
  }

  /** The vertices that a pronoun, or no word at all, stands for beyond doubt. */
  resolve(pronoun: string | undefined, isCorrection: boolean): number[] | undefined {
    const { subject } = this;
    if (!subject || subject.hasRival || (subject.isDone && !isCorrection)) return undefined;
    const { vertices } = subject;
    if (pronoun !== undefined && PLURAL.test(pronoun) !== vertices.length > 1) return undefined;
    // Of "1 and 9 are joined, so use colour 2", only one is meant.
    const areJoined = vertices.some((vertex) =>
      this.graph.neighbors[vertex]?.some((other) => vertices.includes(other)),
    );
    return areJoined ? undefined : vertices;
  }
}

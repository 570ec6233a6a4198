import { initParser, type SchemaColumn } from "udsv";
import { checkColumnCount } from "../grid/layout.js";
import { limits } from "../limits.js";
import { refusePast } from "../refusal.js";

export interface RowListener {
  readonly row: (cells: string[], line: number) => void;
  /** A row whose quotes do not pair up. Scanning goes on from the next line. */
  readonly malformed: (fault: "unclosed" | "stray", line: number) => void;
}

const lineEnds = { "\n": String.raw`\n`, "\r\n": String.raw`\r\n`, "\r": String.raw`\r(?=[^\n])` };
type LineEnd = keyof typeof lineEnds;

const emptyLines = /\n*/y;
const lineBreak = /\r\n?|\n/g;

const column: SchemaColumn = { name: "", type: "s", repl: { empty: "", null: undefined, NaN: undefined } };

/**
 * Cuts delimited text into rows with uDSV. uDSV trusts every row to have the same width and line end, and
 * silently joins those that do not. So it is given only what a pattern has checked: a run of usual rows at
 * once, or any other row alone.
 */
export class RowScanner {
  /** The line on which the next row starts. */
  line = 1;
  /** The start of a row that the text so far does not complete. */
  rest = "";
  private lineEnd: LineEnd = "\n";
  /** The cells in a usual row: a width that two rows in turn have had. */
  private width = 0;
  private lastWidth = 0;
  /** Whether a usual row may span lines, as two in turn have. Counting them slows every row. */
  private tall = false;
  private tallRowEnd = 0;
  private readonly runs = new Map<string, RegExp>();
  private readonly bareCell: string;
  private readonly anyCell: RegExp;

  constructor(
    private readonly delimiter: string,
    private readonly listener: RowListener,
  ) {
    const stop = String.raw`${escaped(delimiter)}\r\n`;
    const pad = delimiter === " " ? "" : " *";
    const padded = pad && `| +(?![ "])[^${stop}]*`;
    this.bareCell = `[^" ${stop}][^${stop}]*|${padded}`;
    this.anyCell = new RegExp(`${pad}"[^"]*(?:""[^"]*)*"(?!")${pad}|(?!${pad}")[^${stop}]*`, "y");
  }

  write(block: string): void {
    // A long row would otherwise be scanned again for every block of it.
    if (/[\r\n]/.test(block)) this.scan(this.rest + block, false);
    else this.rest += block;
    if (this.rest.length > limits.rowLength)
      refusePast(limits.rowLength, "characters", "Look for a quote that is never closed.", this.line);
  }

  end(): void {
    if (this.rest !== "") this.scan(`${this.rest}\n`, true);
  }

  private scan(text: string, last: boolean): void {
    let at = 0;
    for (;;) {
      emptyLines.lastIndex = at;
      emptyLines.test(text);
      this.line += emptyLines.lastIndex - at;
      at = emptyLines.lastIndex;
      const afterRun = this.run(text, at);
      const next = afterRun > at ? afterRun : this.single(text, at, last);
      if (next === at) break;
      at = next;
    }
    this.rest = text.slice(at);
  }

  /** Reads the usual rows from `start` on, and returns where they end. */
  private run(text: string, start: number): number {
    if (this.width < 2) return start;
    const shape = `${this.width} ${this.tall} ${this.lineEnd}`;
    const pattern = this.runs.get(shape) ?? this.compile();
    this.runs.set(shape, pattern);
    pattern.lastIndex = start;
    if (!pattern.test(text)) return start;
    this.parse(text.slice(start, pattern.lastIndex), this.width, this.lineEnd, false, (cells) => {
      this.listener.row(cells, this.line);
      this.line += this.tall ? linesOf(cells) : 1;
    });
    return pattern.lastIndex;
  }

  /** Reads one row of any shape, and returns where it ends, or `start` if the text ends first. */
  private single(text: string, start: number, last: boolean): number {
    const { anyCell, delimiter } = this;
    let [end, count] = [start - 1, 0];
    do {
      anyCell.lastIndex = end + 1;
      if (!anyCell.test(text)) return last ? this.skipLine("unclosed", text, start) : start;
      end = anyCell.lastIndex;
      checkColumnCount(++count, this.line);
    } while (text[end] === delimiter);
    if (end === text.length || (text[end] === "\r" && end + 1 === text.length)) return start;
    const row = text.slice(start, end);
    const lines = linesOf([row]);
    if (text[end] !== "\n" && text[end] !== "\r")
      return this.skipLine(lines > 1 ? "unclosed" : "stray", text, start);
    // The extra cell keeps uDSV from taking a row of one cell for an empty line.
    if (row !== "")
      this.parse(`${row}${delimiter}\n`, count + 1, "\n", delimiter !== " ", (cells) =>
        this.listener.row(cells.slice(0, count), this.line),
      );
    if (lines > 1) [this.tall, this.tallRowEnd] = [this.line === this.tallRowEnd, this.line + lines];
    this.line += lines;
    if (count === this.lastWidth) this.width = count;
    this.lastWidth = count;
    this.lineEnd = text[end] === "\n" ? "\n" : text[end + 1] === "\n" ? "\r\n" : "\r";
    return end + this.lineEnd.length;
  }

  private skipLine(fault: "unclosed" | "stray", text: string, start: number): number {
    const line = /[^\r\n]*(?:\r\n|\n|\r(?=[^\n]))/y;
    line.lastIndex = start;
    if (!line.test(text)) return start;
    this.listener.malformed(fault, this.line++);
    return line.lastIndex;
  }

  private compile(): RegExp {
    const { width } = this;
    const quoted = this.tall ? '[^"]*' : String.raw`[^"\r\n]*`;
    const usualCell = `(?:"${quoted}(?:""${quoted})*"|${this.bareCell})`;
    const cell = usualCell + escaped(this.delimiter);
    const leading = width <= 16 ? cell.repeat(width - 1) : `(?:${cell}){${width - 1}}`;
    return new RegExp(`(?:${leading}${usualCell}${lineEnds[this.lineEnd]})+`, "y");
  }

  private parse(
    text: string,
    width: number,
    row: LineEnd,
    trim: boolean,
    take: (cells: string[]) => void,
  ): void {
    const quote = trim || text.includes('"') ? '"' : "";
    const cols = new Array<SchemaColumn>(width).fill(column);
    const schema = { skip: 0, col: this.delimiter, row, encl: quote, esc: quote, trim, cols };
    initParser(schema).stringArrs<string[]>(text, take);
  }
}

function linesOf(texts: readonly string[]): number {
  let lines = 1;
  for (const text of texts) while (lineBreak.test(text)) lines += 1;
  return lines;
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

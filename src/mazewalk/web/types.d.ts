// What the library sends. A cell is row * cols + col, where the rows of any layers lie one below another.

/** [x, y] on the maze or in the window, or [down, right]. */
type Pair = number[];
/** Red, green and blue. */
type Colour = number[];
/** An array's bytes, deflated, in base 64. */
type Packed = string;
type EndName = "start" | "goal";
type Ends = Record<EndName, number[]>;
type Method = "bfs" | "dfs" | "dijkstra" | "astar";
/** A point of the maze lies at `point * scale + [x, y]`, in CSS pixels. */
type View = { scale: number; x: number; y: number };

interface Step {
  name: string;
  /** From an even line and from an odd one. */
  offsets: Pair[];
  length: number;
  distance: number;
  /** The cells that it goes by, of which `open` must be open. */
  passes: Pair[];
  open: number;
  /** The cells that may not be left by it. */
  barred: number[];
}

interface Rules {
  steps: Step[];
  links: { from: number; to: number; cost: number | null }[];
  linkLength: number;
  wraps: boolean[];
  isMean: boolean;
  /** Four moves on a plain grid, where the library's own choice among equal paths can be followed. */
  isClassic: boolean;
}

interface Lattice {
  rows: number[];
  cols: number[];
  /** 3x3 matrices on (y, x). */
  warp?: number[];
  unwarp?: number[];
  size?: Pair;
  pitch?: number;
}

interface Cells {
  walls: Packed;
  costs: Packed | null;
}

interface MazeData extends Cells {
  rows: number;
  cols: number;
  layers: number | null;
  unit: "cell" | "room" | "pixel";
  /** What the first row is called. */
  first: number;
  ends: Ends;
  rules: Rules;
  heights?: Packed | null;
  /** On hexagons: the axis of the shifted lines, and their parity. */
  stagger?: Pair | null;
  pitch?: Pair | null;
  lattice?: Lattice;
  metres?: { scale: number; transform: number[]; digits: number; hasCrs: boolean };
  picture?: { url: string; paper: Colour; ink: Colour };
  corridor?: number;
  landmarks?: { centre: Pair; radius: number; cell: number; isDoor: boolean }[];
  bars?: { way: Pair; cells: number[] }[];
  signs?: { letter: string; colour: Colour; isDoor: boolean; cells: number[] }[];
}

/** A button reads the file again with its `flags`, or begins to type a flag. */
type Part = string | { text: string; flags?: string; typing?: string };

interface Note {
  kind: "error" | "doubt" | "remark";
  parts: Part[];
  /** It goes when there are both ends, when the user has placed both, or with the first mend. */
  until?: "ends" | "placed" | "mended" | null;
}

interface Answer {
  result: string | null;
  details: string[];
  notes: Note[];
  path: number[];
  toRemove: number[];
  hasReached: ((cell: number) => boolean) | null;
  command: string;
  /** A file that the command names, and that must first be downloaded. */
  needs: string | null;
}

/** What `view -o` knows of the command. */
interface Saved {
  maze: MazeData;
  notes: Note[];
  stem: string;
  canMend: boolean;
  /** Null if the command refuses it. */
  asTyped: string | null;
  withoutEnds: string;
  whenMended: string;
  /** Whether the file itself settles each end. */
  isMarked: Record<EndName, boolean>;
}

/** The server's reply to a file, or to new flags. */
interface Opened {
  name: string | null;
  flags: string;
  notes: Note[];
  /** For a picture that was refused, it is all floor. */
  maze: MazeData | null;
  isRefused: boolean;
  seen: { number: number; text: string; isNamed: boolean }[];
  switches: { text: string; isOn: boolean; flags: string }[];
  /** Null unless it is a picture. The box is left, top, right and bottom. */
  crop: { box: number[] | null; isSet: boolean; without: string } | null;
  mazes: { text: string; flags: string; isChosen: boolean; box: number[] | null }[];
  /** Which maze of its file it is: in a picture its page's number and its box, and otherwise its index. */
  place: { number: number; box: number[] | null } | null;
  drawings: string[];
  formats: { name: string; text: string; isPlainest: boolean }[];
}

interface Given {
  colours: Record<string, Colour>;
  player: { maze: MazeData; methods: Method[]; scale: Colour[]; loses: string };
  saved: Saved;
  app: { flags: string; mostBytes: number };
}

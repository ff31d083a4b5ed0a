// Writes the maze in the plainest of mazewalk's formats that holds all of it. docs/formats.md describes them.

const utf8 = (text) => new TextEncoder().encode(text);
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function checksum(bytes) {
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) sum = (sum >>> 8) ^ CRC_TABLE[(sum ^ bytes[at]) & 255];
  return ~sum;
}

const joined = async (...parts) => new Uint8Array(await new Blob(parts).arrayBuffer());
const littleEndian = (size, ...numbers) => new (size === 2 ? Uint16Array : Uint32Array)(numbers);
const bigEndian = (...numbers) =>
  Uint8Array.from(numbers.flatMap((number) => [24, 16, 8, 0].map((by) => number >>> by)));
const endPairs = (maze, name) => maze[name].map((cell) => [maze.rowOf(cell), maze.colOf(cell)]);
const linesOf = (maze, lineAt) =>
  Array.from({ length: maze.rows }, (_, row) => `${lineAt(row * maze.cols, row)}\n`).join("");

// The ends go in the header, unless they are the usual corners, or there are several.
function classicFile(maze) {
  const { rows, cols, starts, goals, walls } = maze;
  const header = [rows, cols];
  const letters = new Map();
  const hasCosts = maze.hasCosts();
  if (starts.length !== 1 || goals.length !== 1) {
    for (const cell of starts) letters.set(cell, "S");
    for (const cell of goals) letters.set(cell, "E");
  } else if (starts[0] !== 0 || goals[0] !== walls.length - 1) {
    header.push(...endPairs(maze, "starts")[0], ...endPairs(maze, "goals")[0]);
  }
  // A lone 12 would read back as the packed digits 1 and 2.
  const costText = (cost) => (cols === 1 && Number.isInteger(cost) ? cost.toFixed(1) : cost);
  const value = (cell) =>
    letters.get(cell) ??
    (hasCosts ? (maze.isSolid(cell) ? "inf" : costText(maze.costs[cell])) : Number(maze.isSolid(cell)));
  return `${header.join(" ")}\n${linesOf(maze, (first) => Array.from({ length: cols }, (_, col) => value(first + col)).join(" "))}`;
}

function thinFile(maze) {
  const piece = (cell, row, col) => {
    if (row % 2 && col % 2) return maze.starts.includes(cell) ? " S " : maze.goals.includes(cell) ? " G " : "   ";
    return col % 2 ? (maze.walls[cell] ? "---" : "   ") : row % 2 ? (maze.walls[cell] ? "|" : " ") : "+";
  };
  return linesOf(maze, (first, row) =>
    Array.from({ length: maze.cols }, (_, col) => piece(first + col, row, col)).join(""),
  );
}

async function pngFile(maze) {
  const { rows, cols } = maze;
  const pitch = 1 + Math.ceil(cols / 8);
  const bits = new Uint8Array(rows * pitch);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) bits[row * pitch + 1 + (col >> 3)] |= !maze.isSolid(cell++) << (7 - (col % 8));
  }
  const chunk = async (name, ...parts) => {
    const body = await joined(name, ...parts);
    return joined(bigEndian(body.length - 4), body, bigEndian(checksum(body)));
  };
  const note = { version: 1, shape: [rows, cols], starts: endPairs(maze, "starts"), goals: endPairs(maze, "goals") };
  return joined(
    bigEndian(0x89504e47, 0x0d0a1a0a),
    await chunk("IHDR", bigEndian(cols, rows), Uint8Array.of(1, 0, 0, 0, 0)),
    await chunk("tEXt", `mazewalk\0${JSON.stringify(note)}`),
    await chunk("IDAT", await through(new CompressionStream("deflate"), bits)),
    await chunk("IEND"),
  );
}

function npyFile(type, shape, data) {
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.map((size) => `${size},`).join(" ")})}`;
  return joined(Uint8Array.of(0x93), "NUMPY\x01\0", littleEndian(2, 118), `${header.padEnd(117)}\n`, data);
}

async function npzFile(maze) {
  const shape = [maze.rows, maze.cols];
  const note = utf8(given.note);
  const listed = (cells) =>
    npyFile("<i4", [cells.length, 2], Int32Array.from(cells.flatMap((cell) => [maze.rowOf(cell), maze.colOf(cell)])));
  const arrays = [
    ["mazewalk", npyFile(`|S${note.length}`, [], note)],
    [
      "walls",
      npyFile(
        "|b1",
        shape,
        maze.walls.map((_, cell) => maze.isSolid(cell)),
      ),
    ],
    ...["starts", "goals"].map((name) => [name, listed(maze[name])]),
    ...Object.entries(given.barred ?? {}).map(([name, cells]) => [`barred_${name}`, listed(cells)]),
    ...(maze.costs ? [["costs", npyFile("<f8", shape, maze.costs)]] : []),
  ];
  const members = [];
  const directory = [];
  const sizeOf = (parts) => new Blob(parts).size;
  for (const [array, pending] of arrays) {
    const name = `${array}.npy`;
    const plain = await pending;
    const small = await through(new CompressionStream("deflate-raw"), plain);
    const facts = [
      littleEndian(2, 20, 0, 8, 0, 33),
      littleEndian(4, checksum(plain), small.byteLength, plain.length),
      littleEndian(2, name.length, 0),
    ];
    directory.push(
      "PK\x01\x02",
      littleEndian(2, 20),
      ...facts,
      littleEndian(2, 0, 0, 0),
      littleEndian(4, 0, sizeOf(members)),
      name,
    );
    members.push("PK\x03\x04", ...facts, name, small);
  }
  const end = [
    littleEndian(2, 0, 0, arrays.length, arrays.length),
    littleEndian(4, sizeOf(directory), sizeOf(members)),
    littleEndian(2, 0),
  ];
  return new Blob([...members, ...directory, "PK\x05\x06", ...end]);
}

// Its extension, its writer, and the flags that it must be read with.
function formatFor(maze) {
  const hasCosts = maze.hasCosts();
  const goals = new Set(maze.goals);
  const lettersFit = !hasCosts && !maze.starts.some((cell) => goals.has(cell));
  const headerFits = maze.starts.length === 1 && goals.size === 1;
  const costFlags = maze.costRange()[0] ? ["--costs"] : ["--costs", "--wall inf"];
  const plainest = {
    cell: (lettersFit || headerFits) && ["in", classicFile, hasCosts ? costFlags : []],
    room: lettersFit && ["txt", thinFile, []],
    pixel: !hasCosts && ["png", pngFile, []],
  };
  return (given.isPlain && plainest[maze.unit]) || ["npz", npzFile, []];
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

async function downloadMaze(editor, stem) {
  const [extension, write] = formatFor(editor.maze);
  editor.markSaved();
  download(`${stem}.${extension}`, await write(editor.maze));
}

// The types of the messages between the page and the engine. The Go types of package web document their fields.

/** Defined by wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Defined by the exporter. */
declare function loadTileryPayload(): Promise<Payload>;

type Bytes = Uint8Array<ArrayBuffer>;
type Payload = { wasm: Bytes | WebAssembly.Module; pack: Bytes };

/** A Worker, a Worker's global scope or a MessagePort. */
interface EnginePort {
  onmessage: ((event: MessageEvent) => void) | null;
  postMessage(message: unknown): void;
}

/** The content of #tilery-settings. */
interface Settings {
  id: string;
  builtinName: string;
  levelPath: string;
  isStandalone: boolean;
  isPlaytest: boolean;
  seed?: string;
  params?: Record<string, string>;
  replay?: string;
}

type Point = { x: number; y: number };
type Rect = { min: Point; max: Point };
type Link = { level: string; seed: string; params: { name: string; value: string }[]; replay: string };
type TextFile = { name: string; text: string };
type Share = { link: Link; replay: TextFile | null };

type EngineRequest =
  | { kind: "ping" | "cancel_dialog" | "detach_camera" | "suspend" | "resume" }
  | { kind: "open"; link: Link; texts?: string[] }
  | { kind: "reload"; pack: Bytes }
  | { kind: "key" | "command" | "action"; name: string }
  | { kind: "press" | "drag" | "hover"; cell: Point; button?: string; name?: string }
  | { kind: "answer" | "select_level" | "play_level"; index: number }
  | { kind: "submit_dialog"; index?: number; texts?: string[] }
  | { kind: "set_window"; window: Rect };

type SendRequest = (request: EngineRequest) => void;

interface Update {
  requestSerial: number;
  status: "loading" | "menu" | "playing" | "won" | "lost" | "error";
  title: TitleScreen | null;
  menu: Menu | null;
  game: Game | null;
  failure: string;
  dialog: Dialog | null;
  commands: Command[];
  board: Board | null;
  musicPath: string;
  events: Events;
  playtest: PlaytestUpdate | null;
}

type PlaytestUpdate = { printedText: string; keptMoveCount: number; addedMoves: string[] };

interface Events {
  messages: string[];
  sounds: { name: string; data: Bytes }[];
  music: Bytes;
  pageCommands: string[];
  download: TextFile | null;
  share: Share | null;
  alert: string;
}

type Command = { name: string; label: string; help: string; keys: string[] };
type TitleScreen = { name: string; author: string; text: string; items: Command[] };
type MenuLevel = { name: string; best: string; isWon: boolean; hasSave: boolean };

interface Menu {
  title: string;
  author: string;
  levels: MenuLevel[];
  hasCustomItem: boolean;
  selectedIndex: number;
  wonCount: number;
  warning: string;
}

type Action = { name: string; help: string; key: string; mouse: string; onCell: boolean };
type Line = { speaker: string; text: string };
type Question = { serial: number; line: Line; choices: string[] };
type Result = { isWin: boolean; headline: string; stats: string[]; recordComparison: string };

interface Game {
  title: string;
  statusLine: string;
  link: Link;
  moveCount: number;
  counters: { label: string; value: string }[];
  actions: Action[];
  hasWalking: boolean;
  drawsOnDrag: boolean;
  isTicking: boolean;
  cursorText: string;
  card: { title: string; text: string } | null;
  dialogue: Line[];
  recentMessages: string[];
  question: Question | null;
  notice: { text: string; isError: boolean };
  error: { message: string; sourceLine: string } | null;
  storeError: string;
  result: Result | null;
  playback: { moveCount: number; playedCount: number; movesPerSecond: number; isRunning: boolean } | null;
}

type TextEntry = { heading: string; term: string; text: string };
type Field = { name: string; help: string; text: string; type: string; choices: string[] };

interface Dialog {
  serial: number;
  title: string;
  text: string;
  entries: TextEntry[];
  scrollsToEnd: boolean;
  choices: string[];
  fields: Field[];
  error: string;
}

interface Board {
  mapSerial: number;
  size: Point;
  cellSize: Point;
  window: Rect;
  hasChanged: boolean;
  tiles: Int32Array;
  glides: { tileIndex: number; from: Point }[];
  glideMilliseconds: number;
  glideProgress: number;
  atlas: AtlasChanges;
  focus: Point;
  hasPlayer: boolean;
  cameraFollows: boolean;
  marks: Marks;
}

interface Marks {
  cursor: Point | null;
  hintTarget: Point | null;
  errorCell: Point | null;
  hintCells: Point[];
  legalCells: Int32Array;
}

type AtlasChanges = { isReset: boolean; art: Art[]; images: { width: number; height: number; pixels: Bytes }[] };
type Frame = { imageIndex: number; milliseconds: number; transform: { origin: Point; xAxis: Point; yAxis: Point } };

interface Art {
  frames: Frame[];
  glyph: string;
  foreground: string;
  background: string;
  offset: Point;
  opacity: number;
  repeatsX: boolean;
  repeatsY: boolean;
}

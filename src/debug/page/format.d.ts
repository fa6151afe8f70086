// The lines that the page reads (docs/recording-format.md), and the commands that it sends to a live game.

export type Value = null | boolean | number | string | Value[];

export type Type =
  | 'bool' | 'int' | 'float' | 'string' | 'entity' | 'vector' | 'timer' | 'opaque'
  | { enum: string[] }
  | { record: [string, Type][] }
  | { list: Type };

export type Role =
  'top' | 'sequence' | 'fallback' | 'parallel' | 'choice' | 'decorator' | 'call' | 'condition' | 'action';

export interface NodeEntry {
  parent: number | null;
  type: string;
  role: Role;
  file: string;
  line: number;
  label?: string;
  id?: string;
  description?: string;
  tree?: string;
  reactive?: boolean;
  ports?: [string, string][];
}

export interface Key {
  name: string;
  type: Type;
  node: number | null;
}

export interface Probe {
  node: number;
  kind: 'value' | 'field' | 'answer' | 'test' | 'guard' | 'remark';
  text: string;
  type?: Type;
  hook?: string;
}

export interface Fault {
  code: string;
  message: string;
  file: string;
  line: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Shape extends Box {
  kind: 'wall' | 'area' | 'spot';
  label?: string | null;
}

export type Trace = (Value | Fault)[];

export interface BrainLine {
  is: 'brain';
  brain: number;
  name: string;
  file: string;
  nodes: NodeEntry[];
  keys: Key[];
  probes: Probe[];
}

export interface UnitLine {
  is: 'unit';
  unit: string;
  brain: number;
  name: string | null;
  user: string;
  state: 'active' | 'delayed' | 'disabled' | 'held';
  every: string;
  running: number[];
}

export interface RunLine {
  is: 'run';
  unit: string;
  cause: 'tick' | 'event' | 'question' | 'halt';
  name?: string;
  result: 'SUCCESS' | 'FAILURE' | 'RUNNING' | 'SKIPPED';
  trace: Trace;
  set: Value[];
  cut?: boolean;
}

export interface MapLine extends Box {
  is: 'map';
  shapes: Shape[];
}

export interface FigureLine {
  is: 'figure';
  id: string;
  unit: string | null;
  name: string | null;
  team: number;
  x: number;
  y: number;
}

export interface MovesLine {
  is: 'moves';
  to: (string | number)[];
  gone: string[];
}

export interface Breakpoint {
  brain: number;
  node: number;
  unit: string | null;
  pause: boolean;
}

export interface LiveLine {
  is: 'live';
  session: number;
  next: number;
  fresh: boolean;
  frame: number;
  time: number;
  paused: boolean;
  can_reload: boolean;
  unit_count: number;
  units: { unit: string; name: string | null; brain: string; watched: boolean; held: boolean }[];
  breakpoints: Breakpoint[];
}

export interface HitLine {
  is: 'hit';
  unit: string;
  brain: number;
  node: number;
}

export type Line =
  | BrainLine | UnitLine | RunLine | MapLine | FigureLine | MovesLine | LiveLine | HitLine
  | { is: 'recording'; version: number; title: string | null }
  | { is: 'frame'; frame: number; time: number }
  | { is: 'keys'; unit: string; set: Value[] }
  | { is: 'gone'; unit: string; despawned: boolean }
  | { is: 'cut'; why: string }
  | { is: 'notice'; text: string; error: boolean };

export type Command =
  | { do: 'watch'; unit: string; on: boolean }
  | { do: 'find'; text: string }
  | { do: 'break'; on: boolean } & Breakpoint
  | { do: 'hold' | 'step'; unit: string }
  | { do: 'continue'; unit?: string }
  | { do: 'set'; unit: string; brain: number; key: number; value: Value }
  | { do: 'pause' | 'reload' };

// The panels' part of a view, and the replies to their taps.

import type { Button } from "../view";

export type Value = string | number | boolean;

export interface Entry {
  id: number;
  tone: "chat" | "own" | "news" | "alarm" | "refusal";
  text: string;
  name: string;
}

export interface Company {
  title: string;
  requests: { text: string; detail: string; yes: Button; no: Button }[];
  votes: string[];
  alert: { text: string; word: string | null } | null;
  remarks: Entry[];
  unread: number;
  chat: boolean;
  scores: boolean;
  trick: boolean;
  review: number | null;
  people: string[];
  lessons: boolean;
  /** Why the player should go back to the table that they have stepped aside from. */
  needed: string;
}

export interface Door {
  doing: string;
  passphrase: boolean;
  may_go: boolean;
}

export interface Lobby {
  deals: boolean;
  /** The player may swap any two seats. */
  swaps: boolean;
  seats: {
    name: string;
    monogram: string;
    kind: string;
    level: string;
    note: string;
    carrier: string;
    absence: string;
  }[];
  levels: string[];
  rules: string;
  gist: string[];
  length: string;
  form: { title: string; answers: string[]; given: string | null }[];
  addresses: string;
  prompt: string;
}

export interface Sheet {
  players: {
    name: string;
    seat: number;
    total: number;
    place: number;
    hearts: number;
    prizes: string[];
    state: string;
  }[];
  rows: number[][];
  /** A hand's number, and the shooter's column. */
  moons: [number, number][];
  /** The same, for each total that landed on the limit. */
  halved: [number, number][];
  limit: number;
  rules: string;
  moon: string;
  sources: string;
  extras: string;
  victory: string;
  record: string;
  par: string;
  prompt: string;
}

export interface WayIn {
  url: string;
  code: string;
  qr: string[];
}

export interface Invitation extends WayIn {
  address: string;
  watch_url: string;
  watch_code: string;
  guests: string;
  frankly: string;
  handover: (WayIn & { name: string }) | null;
}

export interface Row {
  field: string;
  label: string;
  meaning: string;
  options: [string, Value][];
  given: Value;
}

export interface Review {
  hand: number;
  hands: number[];
  names: string[];
  seats: number[];
  steps: {
    step: string;
    caption: string;
    seats: { cards: string[]; lit: string[]; gone: string[]; note: string; points: number; total: number }[];
  }[];
}

export interface Lessons {
  parts: { title: string; lessons: { id: string; title: string; number: number; done: boolean }[] }[];
  /** The first that is not done. */
  next: { id: string; label: string } | null;
}

export interface Slip {
  key: string;
  step: string;
  text: string;
  why: string;
}

export interface Start {
  name: string;
  network: string;
  problems: string[];
  /** False where the only thing on offer is to join a table. */
  hosts: boolean;
  resume: { file: string; detail: string } | null;
  /** Empty unless nothing has been played here. */
  newcomer: string;
  progress: string;
  /** Where a practice game was stopped. */
  stopped: string | null;
  /** Of a deal's code. */
  longest: number;
  tables: { id: string; name: string; detail: string }[];
  search: string;
  /** For a replay: the first hand's number, or 0 if it has none. */
  hand: number;
}

export interface SavedGame {
  file: string;
  name: string;
  state: string;
  when: string;
  totals: string;
  way: string;
  over: boolean;
  obstacle: string;
  loss: string;
}

export interface Panel {
  title: string;
  /** A class for its box. */
  look?: string;
  /** A button beside the title. */
  action?(): Node;
  body(): (Node | string | false | null | undefined)[];
  foot?(): (Node | string | false | null | undefined)[];
  key?(key: string): unknown;
  /** Whether what it is about has gone. */
  over?(): boolean;
  closed?(): void;
}

export interface Figures {
  /** The headings first. */
  grid: string[][];
  bars: number[];
  trend: string;
  rating: string[];
  record: string[];
  unrated: number;
}

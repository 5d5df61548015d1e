/** A card in an answer: its rank, with `T` for ten, and its suit, as in `7H`. */
export type Card = string;
/** Cards in a question, written in any way that the commands read. */
export type Cards = string | readonly string[];

/** The keys of docs/positions.md; or a position's line, or the text of its file. */
export type Position = string | PositionKeys;

export interface PositionKeys {
  hand?: Cards;
  hands?: string | readonly Cards[];
  deck?: Cards;
  start?: Cards;
  played?: Cards;
  pile?: Cards;
  top?: string;
  bottom?: string;
  seen?: Cards;
  unseen?: Cards;
  seat?: number;
  deal?: number;
  players?: 2 | 3 | 4;
  teams?: boolean;
  captured?: string | readonly number[];
  points?: string | readonly number[];
  score?: string | readonly number[];
  [key: string]: unknown;
}

export interface SearchOptions {
  /** In seconds. */
  time?: number;
  iterations?: number;
  seed?: number;
  /** False leaves them out, which saves time. */
  causes?: boolean;
}

export interface HintOptions extends SearchOptions {
  player?: string;
  level?: 1 | 2 | 3 | 4 | 5;
}

export interface SolveOptions {
  value_only?: boolean;
  /** In MB. */
  memory?: number;
  layouts?: number;
  seed?: number;
}

/** As in docs/commands.md. A player that does not search gives null for the figures it lacks. */
export interface Move {
  card: Card;
  value: number | null;
  ci95: number | null;
  visits: number | null;
  behind: number | null;
  behind_ci95: number | null;
  win?: number | null;
  win_behind_ci95?: number | null;
  captures: number;
  gain: number;
  pisti: boolean;
  next_takes: number | null;
  next_pisti: number | null;
  rank_out: number;
  parts: Record<"card_points" | "pistis" | "most_cards" | "earlier" | "later", number> | null;
}

export interface Hint {
  seat: number;
  best: Card;
  moves: Move[];
  too_close: Card[];
  reason: string;
  unless: { key: string; better: Card; chance: number; text: string }[];
  /** As in docs/causes.md. */
  causes: { kind: string; seat: number | null; rank: string | null; plays: number[]; text: string }[];
  /** By seat and rank, the chance that it holds at least one. */
  beliefs: Record<string, Record<string, number>> | null;
  player: string;
  iterations: number;
  seconds: number;
  seed: number;
  assumed: string[];
}

/** As in docs/analysis.md. */
export interface AnalysedMove extends Move {
  outcomes: { value: number; chance: number }[];
  fails_when: {
    text: string;
    holds: Record<string, string>;
    lacks: Record<string, string>;
    chance: number;
    behind: number;
    win_behind?: number | null;
    better: Card;
    example: PositionKeys;
  }[];
}

export interface Analysis extends Hint {
  moves: AnalysedMove[];
  exact: boolean;
  layouts: number;
  layouts_is_estimate: boolean;
  others: string | null;
}

/** What one seat's view adds to each move, as in docs/solver.md. */
export interface Spread {
  mean: number;
  behind: number;
  worst: number;
  best: number;
  share: number;
  ci95: number;
  behind_ci95: number;
  win: number;
  win_ci95: number;
  wins_now: number;
  loses_now: number;
}

/** With `value_only`, it has just `value` and any `assumed`. */
export interface Solution {
  value: number;
  seat?: number;
  best?: Card;
  moves?: ({ card: Card; value: number } & Partial<Spread>)[];
  line?: Card[];
  layouts?: number;
  possible?: number;
  possible_is_estimate?: boolean;
  sampled?: boolean;
  seed?: number;
  nodes?: number;
  seconds?: number;
  assumed?: string[];
}

export interface Bench {
  version: string;
  signature: number;
  expert_signature: number;
  expert_iterations_per_s: number;
}

/** Each call holds its thread until it has the answer, and throws InputError for bad input. */
export interface Engine {
  hint(position: Position, options?: HintOptions): Hint;
  analyse(position: Position, options?: SearchOptions): Analysis;
  solve(position: Position, options?: SolveOptions): Solution;
  bench(): Bench;
}

export class InputError extends Error {
  /** A stable word, as in docs/positions.md. */
  code: string;
  /** The key at fault. */
  field: string | null;
}

export function load(options?: {
  /** Of the sentences in answers. */
  language?: "en" | "tr";
  /** Where `engine-*.xz` is, if not beside this module. */
  engine?: URL | string;
}): Promise<Engine>;

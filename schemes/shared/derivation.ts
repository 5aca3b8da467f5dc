// What a scheme can work out from its parameters, in a form that needs no knowledge of the scheme to print.

export interface DerivedTable {
  title: string;
  columns: string[];
  rows: string[][];
  note?: string;
}

export interface Condition {
  statement: string;
  holds: boolean;
  /** What it is needed for. */
  purpose: string;
}

export interface Derivation {
  tables: DerivedTable[];
  /** What the scheme's soundness asks of its parameters. */
  conditions: Condition[];
  /** The same figures as data. Integers that may pass 2^53 are decimal text. */
  values: Record<string, unknown>;
}

/** Changes to a set's numbers that are only derived, by name. Text may hold sums of powers, as in "2^85-61". */
export type OwnValues = Readonly<Record<string, string | number | bigint>>;

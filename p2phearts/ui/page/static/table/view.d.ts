export interface Table {
  cards: string[];
}

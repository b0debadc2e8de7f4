/** Remembers the answers to the last few questions, of a kind whose answer never changes. */
export class Recent<Value> {
  readonly #answers = new Map<string, Promise<Value>>();

  constructor(private readonly most: number) {}

  get(key: string, find: () => Promise<Value>): Promise<Value> {
    const known = this.#answers.get(key);
    if (known) return known;
    const answer = find();
    this.#answers.set(key, answer);
    // Whoever asked tells the user of a failure, and the next asker tries again.
    answer.catch(() => this.#answers.delete(key));
    const [oldest = ''] = this.#answers.keys();
    if (this.#answers.size > this.most) this.#answers.delete(oldest);
    return answer;
  }
}

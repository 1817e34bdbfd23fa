/** Running sums of whole numbers, 0 or more, that stay exact past 2^53 and are fast below it. */
export class ExactSums {
  private readonly small: Float64Array;
  private readonly carried = new Map<number, bigint>();

  constructor(size: number) {
    this.small = new Float64Array(size);
  }

  /** Adds `a * b`. */
  add(index: number, a: number, b: number): void {
    const sum = this.small[index] + a * b;
    if (sum <= Number.MAX_SAFE_INTEGER) this.small[index] = sum;
    else this.carry(index, a, b);
  }

  private carry(index: number, a: number, b: number): void {
    this.carried.set(index, BigInt(this.total(index)) + BigInt(a) * BigInt(b));
    this.small[index] = 0;
  }

  total(index: number): bigint | number {
    const carried = this.carried.size > 0 ? this.carried.get(index) : undefined;
    return carried === undefined ? this.small[index] : carried + BigInt(this.small[index]);
  }
}

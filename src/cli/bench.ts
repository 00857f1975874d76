export async function runBench(_: { json: boolean; threads?: number }): Promise<void> {}
